//! Which keywords of a schema object count, and what is said of the others.

use foldhash::{HashSet, HashSetExt};

use super::Reader;
use super::layers::{Layer, Schema};
use crate::document::Node;
use crate::shape::ShapeError;
use crate::shape::keywords::{self, Dialect, Holds, Keyword, Keywords, MEANINGS, OF_THE_ROOT, RULES};
use crate::shape::sources::{Origin, SchemaFiles};
use crate::text::quoted;

pub(super) struct Vocabulary<'doc> {
    /// By file and token, the keywords that count in each schema object that was read.
    counted: Vec<Vec<Keywords>>,
    /// Values of the keywords that do not count, each with the reason.
    passed_over: Vec<(Schema<'doc>, String)>,
    /// Subschemas known to lead to no meaning.
    meaningless: HashSet<Schema<'doc>>,
}

impl Vocabulary<'_> {
    pub(super) fn new(files: &SchemaFiles) -> Self {
        let counted = files.documents().iter().map(|file| vec![Keywords::default(); file.token_count()]).collect();
        Self { counted, passed_over: Vec::new(), meaningless: HashSet::new() }
    }

    fn counted_in(&mut self, origin: Origin) -> &mut Keywords {
        &mut self.counted[origin.file as usize][origin.token as usize]
    }
}

impl<'doc> Reader<'doc> {
    pub(super) fn layer(&mut self, schema: Schema<'doc>) -> Layer<'doc> {
        let schema = self.enter(schema);
        let mut keywords = *self.vocabulary.counted_in(schema.origin());
        if keywords.is_empty() {
            keywords = self.sort_keywords(schema);
            *self.vocabulary.counted_in(schema.origin()) = keywords;
        }
        Layer { schema, keywords }
    }

    /// Whether a meaning stands in a subschema or anywhere below it.
    pub(super) fn leads_to_meaning(&mut self, start: Schema<'doc>) -> bool {
        let (mut pending, mut seen) = (vec![start], HashSet::new());
        while let Some(schema) = pending.pop() {
            if !schema.node.is_object() || self.vocabulary.meaningless.contains(&schema) || !seen.insert(schema) {
                continue;
            }
            if has_meaning(schema.node) {
                return true;
            }
            for (keyword, value) in self.layer(schema).entries() {
                match keyword {
                    Keyword::Definitions | Keyword::Defs => {}
                    Keyword::Ref | Keyword::DynamicRef | Keyword::RecursiveRef => {
                        pending.extend(self.follow(keyword, value).ok());
                    }
                    _ => pending.extend(value.subschemas(keyword)),
                }
            }
        }
        self.vocabulary.meaningless.extend(seen);
        false
    }

    /// A keyword that does not count gets a note. If a meaning is lost with it, that is an error.
    pub(super) fn report_passed_over(&mut self) {
        let (mut noted, mut next) = (HashSet::new(), 0);
        while let Some((value, reason)) = self.vocabulary.passed_over.get(next).cloned() {
            next += 1;
            let loses_meaning = match value.node.key().and_then(|key| Keyword::named(key.text())) {
                Some(keyword @ (Keyword::DynamicRef | Keyword::RecursiveRef)) => {
                    self.follow(keyword, value).is_ok_and(|target| self.leads_to_meaning(target))
                }
                Some(keyword) => value.subschemas(keyword).into_iter().any(|below| self.leads_to_meaning(below)),
                None => self.has_unread_meaning(value),
            };
            if loses_meaning {
                self.refuse(value.node, format!("{reason}, so a meaning under it would be lost"));
            } else if noted.insert(reason.clone()) {
                self.notes.push(ShapeError::at(value.node, reason));
            }
        }
    }

    /// An unknown keyword may hold definitions that references lead to, or be a misspelt `properties`.
    fn has_unread_meaning(&mut self, value: Schema<'doc>) -> bool {
        (value.node.index..value.node.after()).any(|token| {
            let origin = Origin { token, ..value.origin() };
            let node = self.files.node(origin);
            let reference = node.get("$ref").map(|node| Schema { node, ..value });
            let target = reference.and_then(|reference| self.follow(Keyword::Ref, reference).ok());
            self.vocabulary.counted_in(origin).is_empty()
                && (has_meaning(node) || target.is_some_and(|target| self.leads_to_meaning(target)))
        })
    }

    fn sort_keywords(&mut self, schema: Schema<'doc>) -> Keywords {
        let dialect = self.dialect(schema);
        let is_only_a_reference = dialect.ignores_keywords_beside_ref() && schema.node.get("$ref").is_some();
        let always_counted = Keywords::OURS | Keywords::of(&[Keyword::Ref, Keyword::Definitions, Keyword::Defs]);
        let mut counted = Keywords::NOTES;
        for (name, value) in schema.entries() {
            let Some(keyword) = Keyword::named(name) else {
                self.sort_other_keyword(schema, name, value);
                continue;
            };
            let reason = if !dialect.knows(keyword) {
                format!("{} ignores `{name}`", dialect.name())
            } else if is_only_a_reference && !always_counted.has(keyword) {
                format!(
                    "{} ignores `{name}` beside `$ref` (put the `$ref` in an `allOf` to apply both)",
                    dialect.name()
                )
            } else if matches!(keyword, Keyword::Then | Keyword::Else) && schema.node.get("if").is_none() {
                format!("`{name}` is ignored without `if`")
            } else if keyword == Keyword::AdditionalItems && !schema.node.get("items").is_some_and(Node::is_list) {
                "`additionalItems` is ignored unless `items` is a list".to_owned()
            } else {
                self.check_container(keyword, value.node);
                counted = counted | keyword;
                continue;
            };
            self.vocabulary.passed_over.push((value, reason));
        }
        counted
    }

    fn sort_other_keyword(&mut self, schema: Schema<'doc>, name: &str, value: Schema<'doc>) {
        if name == "$schema" && schema.node.index == 0 && Dialect::of_address(value.node.text()).is_none() {
            let reason = format!("{} is not a known dialect, so every keyword counts", quoted(value.node.text()));
            self.vocabulary.passed_over.push((value, reason));
        } else if keywords::is_note(name) || name == RULES {
        } else if OF_THE_ROOT.contains(&name) {
            if schema.node.index != 0 {
                self.refuse(value.node, format!("`{name}` belongs at the root of the schema"));
            }
        } else if let Some(ours) = keywords::misspelt(name) {
            self.refuse(value.node, format!("unknown keyword {}; did you mean `{ours}`?", quoted(name)));
        } else if let Some(ours) = keywords::without_prefix(name) {
            let message = format!("{} means nothing; did you mean `{ours}`?", quoted(name));
            self.doubts.push(ShapeError::at(value.node, message));
        } else if !name.starts_with("x-") {
            self.vocabulary.passed_over.push((value, format!("the unknown keyword {} is ignored", quoted(name))));
        }
    }

    fn check_container(&mut self, keyword: Keyword, value: Node<'_>) {
        use Keyword::{AllOf, AnyOf, DependentRequired, Enum, OneOf, PrefixItems, Required};
        if matches!(keyword, AllOf | AnyOf | OneOf | PrefixItems | Enum | Required) && !value.is_list() {
            self.refuse(value, "expected a list");
        } else if (keyword.holds() == Holds::NamedSchemas || keyword == DependentRequired) && !value.is_object() {
            self.refuse(value, "expected an object");
        }
    }
}

fn has_meaning(schema: Node<'_>) -> bool {
    schema.entries().any(|(keyword, _)| MEANINGS.contains(&keyword) || [RULES, "x-values"].contains(&keyword))
}
