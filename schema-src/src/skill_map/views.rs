//! What an action adds to the user interface.

use declarant::shape;

/// Something shown in one slot of the user interface.
#[shape]
#[serde(rename_all = "camelCase")]
pub struct ViewContribution {
    /// Where it is shown. The `card.` slots need an `icon`.
    #[rule(requires_if(
        is = "card.title.right",
        is = "card.subtitle.left",
        is = "card.footer.left",
        is = "card.footer.right",
        field = "icon"
    ))]
    #[meaning(power(key = "ui:{$value}", sentence = "adds to the interface at {$value}", level = "low"))]
    pub slot: Slot,
    /// Its name.
    #[rule(max_length = 64)]
    #[meaning(cosmetic)]
    pub label: Option<String>,
    /// What the user reads on pointing at it.
    #[rule(max_length = 256)]
    #[meaning(cosmetic)]
    pub tooltip: Option<String>,
    /// An emoji, or a PrimeIcons or Font Awesome class.
    #[rule(min_length = 1, max_length = 64)]
    #[rule(
        pattern = "^(?:pi pi-[a-z0-9-]+|pi-[a-z0-9-]+|fa-(?:solid|regular|brands) fa-[a-z0-9-]+|fa-[a-z0-9-]+|[^a-zA-Z].*)$",
        advice = "use an emoji, or a class such as `pi-search` or `fa-solid fa-star`"
    )]
    #[meaning(cosmetic)]
    pub icon: Option<String>,
    /// What stands there when there is nothing to show.
    #[rule(max_length = 128)]
    #[meaning(cosmetic)]
    pub empty_text: Option<String>,
    /// Shows it even when there is nothing to show.
    #[rule(default = false)]
    #[meaning(cosmetic)]
    pub emit_when_empty: Option<bool>,
    /// Its place among the others in the slot.
    #[rule(default = 100)]
    #[meaning(cosmetic)]
    pub priority: Option<f64>,
}

/// A place in the user interface.
#[shape]
pub enum Slot {
    /// After the title of a node's card.
    #[serde(rename = "card.title.right")]
    CardTitleRight,
    /// At the start of a card's subtitle.
    #[serde(rename = "card.subtitle.left")]
    CardSubtitleLeft,
    /// On the left of a card's footer.
    #[serde(rename = "card.footer.left")]
    CardFooterLeft,
    /// On the right of a card's footer.
    #[serde(rename = "card.footer.right")]
    CardFooterRight,
    /// A mark on a node in the graph.
    #[serde(rename = "graph.node.alert")]
    GraphNodeAlert,
    /// At the start of the top bar.
    #[serde(rename = "topbar.nav.start")]
    TopbarNavStart,
    /// A badge in the inspector's header.
    #[serde(rename = "inspector.header.badge")]
    InspectorHeaderBadge,
    /// A button among the inspector's actions.
    #[serde(rename = "inspector.action.button")]
    InspectorActionButton,
    /// The inspector's control for the version.
    #[serde(rename = "inspector.surface.version")]
    InspectorSurfaceVersion,
    /// The inspector's control for stability.
    #[serde(rename = "inspector.surface.stability")]
    InspectorSurfaceStability,
    /// The inspector's control for tags.
    #[serde(rename = "inspector.surface.tags")]
    InspectorSurfaceTags,
    /// The inspector's control for the summary.
    #[serde(rename = "inspector.surface.summary")]
    InspectorSurfaceSummary,
    /// The inspector's control for automatic tagging.
    #[serde(rename = "inspector.surface.auto-tag")]
    InspectorSurfaceAutoTag,
    /// A panel in the inspector that shows a breakdown.
    #[serde(rename = "inspector.body.panel.breakdown")]
    InspectorBodyPanelBreakdown,
    /// A panel in the inspector that shows a table.
    #[serde(rename = "inspector.body.panel.records")]
    InspectorBodyPanelRecords,
    /// A panel in the inspector that shows a tree.
    #[serde(rename = "inspector.body.panel.tree")]
    InspectorBodyPanelTree,
    /// A panel in the inspector that shows keys and values.
    #[serde(rename = "inspector.body.panel.key-values")]
    InspectorBodyPanelKeyValues,
    /// A panel in the inspector that shows links.
    #[serde(rename = "inspector.body.panel.link-list")]
    InspectorBodyPanelLinkList,
    /// A panel in the inspector that shows Markdown.
    #[serde(rename = "inspector.body.panel.markdown")]
    InspectorBodyPanelMarkdown,
}
