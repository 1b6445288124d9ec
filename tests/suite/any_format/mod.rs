//! Powers, updates and locks on formats other than the built-in ones.
