//! The one table of schema keywords: which dialects know each, what it applies to, and what it holds.

use std::ops::{BitAnd, BitOr, Sub};

/// The keywords that give a value its meaning.
pub const MEANINGS: [&str; 11] = [
    "x-power",
    "x-restricts",
    "x-effect",
    "x-mints-server",
    "x-cosmetic",
    "x-narrows",
    "x-set",
    "x-first-match",
    "x-identity",
    "x-path",
    "x-tolerant",
];

/// The keyword of declared rules. Like a meaning, it counts wherever its subschema applies.
pub(crate) const RULES: &str = "x-rules";

/// Our keywords that speak of the whole format, and so stand at the root.
pub(crate) const OF_THE_ROOT: &[&str] = &["x-effects", "x-code-rules", "x-files", "x-host-version"];

/// Our keywords that name a part or qualify a keyword beside them.
const QUALIFIERS: &[&str] = &["x-name", "x-variant", "x-values", "x-authoring-only", "x-alias-of"];

/// What the standard and the editors define for people and tools, and a Shape keeps or is found by.
const READ_ANNOTATIONS: &[&str] = &[
    "description",
    "default",
    "enumDescriptions",
    "markdownEnumDescriptions",
    "patternErrorMessage",
    "deprecated",
    "deprecationMessage",
    "$schema",
    "$id",
    "id",
    "$anchor",
    "$dynamicAnchor",
    "$recursiveAnchor",
    "$vocabulary",
];

/// The rest of them.
const OTHER_ANNOTATIONS: &[&str] = &[
    "markdownDescription",
    "title",
    "examples",
    "errorMessage",
    "defaultSnippets",
    "doNotSuggest",
    "suggestSortText",
    "allowComments",
    "allowTrailingCommas",
    "readOnly",
    "writeOnly",
    "contentEncoding",
    "contentMediaType",
    "contentSchema",
    "$comment",
];

/// Whether a keyword describes a value or gives it a meaning, and decides nothing about its validity.
pub fn is_note(keyword: &str) -> bool {
    [READ_ANNOTATIONS, OTHER_ANNOTATIONS, &MEANINGS, QUALIFIERS].iter().any(|known| known.contains(&keyword))
}

/// Whether a Shape has anything of a keyword.
pub fn is_read(keyword: &str) -> bool {
    let is_read_note = is_note(keyword) && !OTHER_ANNOTATIONS.contains(&keyword);
    is_read_note || keyword == RULES || Keyword::named(keyword).is_some() || OF_THE_ROOT.contains(&keyword)
}

/// The keyword of ours that a foreign one is probably a misspelling of.
pub(crate) fn misspelt(foreign: &str) -> Option<&'static str> {
    let fold = |keyword: &str| keyword.to_lowercase().replace(['-', '_'], "");
    let written = fold(foreign);
    let binding = [Keyword::Check, Keyword::UniqueBy, Keyword::Sealed].map(Keyword::name);
    let mut ours = MEANINGS.iter().chain(OF_THE_ROOT).copied().chain(binding).chain([
        RULES,
        "x-values",
        "x-authoring-only",
        "x-alias-of",
    ]);
    ours.find(|own| {
        let most_edits = if own.len() > 9 { 2 } else { 1 };
        written.starts_with('x') && strsim::osa_distance(&written, &fold(own)) <= most_edits
    })
}

/// The keyword of ours that a foreign one is without its `x-`, if an update could pass unasked for the lack of it.
pub(crate) fn without_prefix(foreign: &str) -> Option<&'static str> {
    let written = foreign.to_lowercase().replace(['-', '_'], "");
    let guarding = ["x-power", "x-restricts", "x-effect", "x-mints-server", "x-first-match", "x-identity"];
    guarding.into_iter().find(|own| {
        let bare = own["x-".len()..].replace('-', "");
        written == bare || written.strip_suffix('s') == Some(&bare)
    })
}

/// A version of JSON Schema.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Dialect {
    Draft4,
    Draft6,
    Draft7,
    Draft2019,
    Draft2020,
    /// With no `$schema`, every keyword means what it means in the last dialect that has it.
    Unstated,
}

impl Dialect {
    /// The dialect that a `$schema` names, however its scheme and ending are spelt.
    pub(crate) fn of_address(address: &str) -> Option<Self> {
        let known = [
            ("/draft-04/", Self::Draft4),
            ("/draft-06/", Self::Draft6),
            ("/draft-07/", Self::Draft7),
            ("/draft/2019-09/", Self::Draft2019),
            ("/draft/2020-12/", Self::Draft2020),
        ];
        known.into_iter().find(|(step, _)| address.contains(step)).map(|(_, dialect)| dialect)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Draft4 => "draft 4",
            Self::Draft6 => "draft 6",
            Self::Draft7 => "draft 7",
            Self::Draft2019 => "draft 2019-09",
            Self::Draft2020 | Self::Unstated => "draft 2020-12",
        }
    }

    pub(crate) fn ignores_keywords_beside_ref(self) -> bool {
        self <= Self::Draft7
    }

    pub(crate) fn knows(self, keyword: Keyword) -> bool {
        use Keyword::*;
        match keyword {
            _ if self == Self::Unstated => true,
            Const | Contains | PropertyNames => self >= Self::Draft6,
            If | Then | Else => self >= Self::Draft7,
            DependentRequired | DependentSchemas | MinContains | MaxContains => self >= Self::Draft2019,
            UnevaluatedItems | UnevaluatedProperties => self >= Self::Draft2019,
            RecursiveRef => self == Self::Draft2019,
            DynamicRef | PrefixItems => self == Self::Draft2020,
            AdditionalItems => self < Self::Draft2020,
            _ => true,
        }
    }
}

/// Where a keyword's value has subschemas.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Holds {
    Data,
    /// One subschema, or a list of them.
    Schemas,
    /// An object whose values are subschemas.
    NamedSchemas,
}

macro_rules! keywords {
    ($($keyword:ident $name:literal $holds:ident,)*) => {
        /// A keyword that bears on validity, or holds subschemas.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Keyword { $($keyword,)* }

        impl Keyword {
            pub(crate) fn named(name: &str) -> Option<Self> {
                match name { $($name => Some(Self::$keyword),)* _ => None }
            }

            pub(crate) fn name(self) -> &'static str {
                match self { $(Self::$keyword => $name,)* }
            }

            pub(crate) fn holds(self) -> Holds {
                match self { $(Self::$keyword => Holds::$holds,)* }
            }
        }
    };
}

keywords! {
    Ref "$ref" Data,
    DynamicRef "$dynamicRef" Data,
    RecursiveRef "$recursiveRef" Data,
    Definitions "definitions" NamedSchemas,
    Defs "$defs" NamedSchemas,
    AllOf "allOf" Schemas,
    AnyOf "anyOf" Schemas,
    OneOf "oneOf" Schemas,
    Not "not" Schemas,
    If "if" Schemas,
    Then "then" Schemas,
    Else "else" Schemas,
    Type "type" Data,
    Enum "enum" Data,
    Const "const" Data,
    MinLength "minLength" Data,
    MaxLength "maxLength" Data,
    Pattern "pattern" Data,
    Format "format" Data,
    Minimum "minimum" Data,
    Maximum "maximum" Data,
    ExclusiveMinimum "exclusiveMinimum" Data,
    ExclusiveMaximum "exclusiveMaximum" Data,
    MultipleOf "multipleOf" Data,
    Items "items" Schemas,
    PrefixItems "prefixItems" Schemas,
    AdditionalItems "additionalItems" Schemas,
    UnevaluatedItems "unevaluatedItems" Schemas,
    Contains "contains" Schemas,
    MinContains "minContains" Data,
    MaxContains "maxContains" Data,
    MinItems "minItems" Data,
    MaxItems "maxItems" Data,
    UniqueItems "uniqueItems" Data,
    Properties "properties" NamedSchemas,
    PatternProperties "patternProperties" NamedSchemas,
    AdditionalProperties "additionalProperties" Schemas,
    UnevaluatedProperties "unevaluatedProperties" Schemas,
    PropertyNames "propertyNames" Schemas,
    Required "required" Data,
    MinProperties "minProperties" Data,
    MaxProperties "maxProperties" Data,
    Dependencies "dependencies" NamedSchemas,
    DependentRequired "dependentRequired" Data,
    DependentSchemas "dependentSchemas" NamedSchemas,
    Check "x-check" Data,
    UniqueBy "x-unique-by" Data,
    Sealed "x-sealed" Data,
    Closed "x-closed" Data,
}

/// A set of keywords.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Keywords(u64);

impl Keywords {
    /// Stands for all the keywords that [`is_note`] names.
    pub(crate) const NOTES: Self = Self(1 << 63);

    pub(crate) const OF_STRINGS: Self =
        Self::of(&[Keyword::MinLength, Keyword::MaxLength, Keyword::Pattern, Keyword::Format]);
    pub(crate) const OF_NUMBERS: Self = Self::between(Keyword::Minimum, Keyword::MultipleOf);
    pub(crate) const OF_LISTS: Self = Self::between(Keyword::Items, Keyword::UniqueItems).with(Keyword::UniqueBy);
    pub(crate) const OF_OBJECTS: Self = Self::between(Keyword::Properties, Keyword::DependentSchemas);
    /// Those that limit values of one type, and pass all others.
    pub(crate) const OF_ONE_TYPE: Self =
        Self(Self::OF_STRINGS.0 | Self::OF_NUMBERS.0 | Self::OF_LISTS.0 | Self::OF_OBJECTS.0);

    pub(crate) const VALUES: Self = Self::of(&[Keyword::Enum, Keyword::Const]);
    pub(crate) const CONDITIONAL: Self = Self::between(Keyword::If, Keyword::Else);
    /// Those that apply other subschemas to the same value, and cannot be merged with their own.
    pub(crate) const LOGIC: Self = Self::between(Keyword::AnyOf, Keyword::Else);
    /// Those that only hold or bring in other schema objects.
    pub(crate) const LINKS: Self = Self::between(Keyword::Ref, Keyword::AllOf);
    pub(crate) const OURS: Self = Self::between(Keyword::Check, Keyword::Closed);

    pub(crate) const fn of(keywords: &[Keyword]) -> Self {
        match keywords {
            [] => Self(0),
            [first, others @ ..] => Self::of(others).with(*first),
        }
    }

    pub(crate) const fn with(self, keyword: Keyword) -> Self {
        Self(self.0 | 1 << keyword as u32)
    }

    pub(crate) fn has(self, keyword: Keyword) -> bool {
        self.0 & 1 << keyword as u32 != 0
    }

    pub(crate) fn has_any(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// In the order of the table, both ends included.
    const fn between(first: Keyword, last: Keyword) -> Self {
        Self((2 << last as u32) - (1 << first as u32))
    }
}

impl From<Keyword> for Keywords {
    fn from(keyword: Keyword) -> Self {
        Self::of(&[keyword])
    }
}

impl<T: Into<Self>> BitOr<T> for Keywords {
    type Output = Self;

    fn bitor(self, others: T) -> Self {
        Self(self.0 | others.into().0)
    }
}

impl<T: Into<Self>> BitAnd<T> for Keywords {
    type Output = Self;

    fn bitand(self, others: T) -> Self {
        Self(self.0 & others.into().0)
    }
}

impl<T: Into<Self>> Sub<T> for Keywords {
    type Output = Self;

    fn sub(self, others: T) -> Self {
        Self(self.0 & !others.into().0)
    }
}
