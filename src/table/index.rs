//! Indices of attributes, rows and values, as types that cannot be mixed up.

macro_rules! index_types {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[repr(transparent)]
        pub struct $name(pub u32);

        impl $name {
            /// The one at this position, counted from 0.
            #[inline(always)]
            pub const fn new(index: usize) -> Self {
                Self(index as u32)
            }

            /// Its position, counted from 0.
            #[inline(always)]
            pub const fn index(self) -> usize {
                self.0 as usize
            }

            /// The first `count` of them.
            pub fn all(count: usize) -> impl ExactSizeIterator<Item = Self> + DoubleEndedIterator + Clone {
                (0..count as u32).map(Self)
            }
        }
    )*};
}

index_types! {
    /// A condition attribute. The decision and ignored columns are not counted.
    Attribute,
    /// A row of a table.
    Row,
    /// A value of one attribute, or of the decision, in its [`Domain`](super::Domain).
    Value,
}
