//! What can be told from the way a field's type is spelt.

use syn::{GenericArgument, PathArguments, PathSegment, Type, parse_quote};

/// A container that is known by its name, with the types in it.
pub(crate) enum Container<'a> {
    Option(&'a Type),
    Pointer(&'a Type),
    List(&'a Type),
    Set(&'a Type),
    Map(&'a Type, &'a Type),
}

pub(crate) fn container(outer: &Type) -> Option<Container<'_>> {
    match serde_derive_internals::ungroup(outer) {
        Type::Array(array) => return Some(Container::List(&array.elem)),
        Type::Slice(slice) => return Some(Container::List(&slice.elem)),
        _ => {}
    }
    let segment = last_segment(outer)?;
    let PathArguments::AngleBracketed(arguments) = &segment.arguments else { return None };
    let mut inner = arguments.args.iter().filter_map(|argument| match argument {
        GenericArgument::Type(inner) => Some(inner),
        _ => None,
    });
    Some(match segment.ident.to_string().as_str() {
        "Option" => Container::Option(inner.next()?),
        "Box" | "Rc" | "Arc" | "Cow" => Container::Pointer(inner.next()?),
        "Vec" | "VecDeque" | "LinkedList" | "BTreeSet" | "IndexSet" => Container::List(inner.next()?),
        "HashSet" => Container::Set(inner.next()?),
        "BTreeMap" | "HashMap" | "IndexMap" => Container::Map(inner.next()?, inner.next()?),
        _ => return None,
    })
}

pub(crate) fn option_of(outer: &Type) -> Option<&Type> {
    match container(outer)? {
        Container::Option(inner) => Some(inner),
        _ => None,
    }
}

/// The tuple that a type is, or that a known container holds.
pub(crate) fn tuple_in(outer: &Type) -> Option<&Type> {
    match container(outer) {
        Some(Container::Option(inner) | Container::Pointer(inner) | Container::List(inner) | Container::Set(inner)) => {
            tuple_in(inner)
        }
        Some(Container::Map(key, value)) => tuple_in(key).or_else(|| tuple_in(value)),
        None => match serde_derive_internals::ungroup(outer) {
            Type::Tuple(tuple) if !tuple.elems.is_empty() => Some(outer),
            _ => None,
        },
    }
}

/// The type with a stand-in for each map in it whose keys are not `String`; `None` if it has no such map.
pub(crate) fn with_typed_keys(outer: &Type) -> Option<Type> {
    if let Some(Container::Map(key, value)) = container(outer)
        && last_segment(key).is_none_or(|name| name.ident != "String")
    {
        let value = with_typed_keys(value).unwrap_or_else(|| value.clone());
        return Some(parse_quote!(::declarant::internal::derive::Keyed<#key, #value>));
    }
    let mut changed = serde_derive_internals::ungroup(outer).clone();
    let mut has_changed = false;
    for inner in inner_types(&mut changed) {
        if let Some(stand_in) = with_typed_keys(inner) {
            *inner = stand_in;
            has_changed = true;
        }
    }
    has_changed.then_some(changed)
}

/// A type, and every type that is spelt inside it.
pub(crate) fn with_inner(outer: &Type) -> Vec<Type> {
    let mut outer = serde_derive_internals::ungroup(outer).clone();
    let mut all = vec![outer.clone()];
    all.extend(inner_types(&mut outer).into_iter().flat_map(|inner| with_inner(inner)));
    all
}

fn inner_types(outer: &mut Type) -> Vec<&mut Type> {
    let arguments = match outer {
        Type::Array(array) => return vec![&mut array.elem],
        Type::Slice(slice) => return vec![&mut slice.elem],
        Type::Tuple(tuple) => return tuple.elems.iter_mut().collect(),
        Type::Path(path) => path.path.segments.last_mut().map(|segment| &mut segment.arguments),
        _ => None,
    };
    let Some(PathArguments::AngleBracketed(arguments)) = arguments else { return Vec::new() };
    let types = arguments.args.iter_mut().filter_map(|argument| match argument {
        GenericArgument::Type(inner) => Some(inner),
        _ => None,
    });
    types.collect()
}

fn last_segment(outer: &Type) -> Option<&PathSegment> {
    let Type::Path(path) = serde_derive_internals::ungroup(outer) else { return None };
    path.path.segments.last()
}
