// One entry of each contribution point, under intentic's names.

import type { Format } from "../format.js";
import { entryFormat, partAt, partFormat } from "./formats.js";
import type * as Declared from "./types.js";

export type ViewContribution = Declared.View;
export const ViewContributionSchema: Format<ViewContribution> = entryFormat("views");

export type FileContribution = Declared.WatchedFiles;
export const FileContributionSchema: Format<FileContribution> = entryFormat("files");

export type ViewerContribution = Declared.Viewer;
export const ViewerContributionSchema: Format<ViewerContribution> = entryFormat("viewers");

export type DocumentContribution = Declared.FolderDocument;
export const DocumentContributionSchema: Format<DocumentContribution> = entryFormat("documents");

export type SideViewContribution = Declared.SideView;
export const SideViewContributionSchema: Format<SideViewContribution> = entryFormat("sideViews");

export type CommandContribution = Declared.Command;
export const CommandContributionSchema: Format<CommandContribution> = entryFormat("commands");

export type SettingContribution = Declared.Setting;
export const SettingContributionSchema: Format<SettingContribution> = entryFormat("settings");

export type ProcessContribution = Declared.Process;
export const ProcessContributionSchema: Format<ProcessContribution> = entryFormat("processes");

export type AgentContribution = Declared.AgentPlugin;
export const AgentContributionSchema: Format<AgentContribution> = entryFormat("agent");

export type EnvironmentContribution = Declared.Environment;
export const EnvironmentContributionSchema: Format<EnvironmentContribution> = entryFormat("environment");

export type CapabilityContribution = Declared.Card;
export const CapabilityContributionSchema: Format<CapabilityContribution> = entryFormat("capabilities");

export type ListenerContribution = Declared.Listener;
export const ListenerContributionSchema: Format<ListenerContribution> = entryFormat("listener");

export type AutomationTemplateContribution = Declared.AutomationTemplate;
export const AutomationTemplateContributionSchema: Format<AutomationTemplateContribution> =
  entryFormat("automationTemplates");

export type WatchKindContribution = Declared.WatchKind;
export const WatchKindContributionSchema: Format<WatchKindContribution> = entryFormat("watchKinds");

export type ModelRoleContribution = Declared.ModelRole;
export const ModelRoleContributionSchema: Format<ModelRoleContribution> = entryFormat("modelRoles");

export type BinContribution = NonNullable<Declared.Contributes["bin"]>;
export const BinContributionSchema: Format<BinContribution> = entryFormat("bin");

export type ToolsContribution = Declared.Tools;
export const ToolsContributionSchema: Format<ToolsContribution> = entryFormat("tools");

export type PublicRouteContribution = Declared.PublicRoute;
export const PublicRouteContributionSchema: Format<PublicRouteContribution> = entryFormat("publicRoutes");

export type CapabilityField = Declared.CardField;
export const CapabilityFieldSchema: Format<CapabilityField> = partFormat("field", (root) =>
  partAt(root, ["definitions", "CardField"]),
);
