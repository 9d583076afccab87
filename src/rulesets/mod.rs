//! The games, one file each.

pub(crate) mod kit;

pub(crate) use kit::{Entry, Game};

/// Declares each ruleset's module and lists its `ENTRY`.
macro_rules! registry {
    ($($visibility:vis $module:ident,)*) => {
        $($visibility mod $module;)*
        pub(crate) const ALL: &[&Entry] = &[$(&$module::ENTRY),*];
    };
}

registry! {
    pub(crate) take_ends,
    pub toads_and_frogs,
    pub domineering,
    pub hackenbush,
    pub heaps,
    pub clobber,
    pub(crate) value,
}

#[cfg(test)]
mod tests;
