//! `map` for arrays of two to four items.
//!
//! The standard `map` is five nested generic functions, compiled anew for each closure. This crate maps pairs and corners in
//! some 150 places, where those would be a twentieth of all that LLVM is given.

pub trait Few<T> {
    type Mapped<U>;

    /// The same as `map`.
    fn each<U>(self, map: impl FnMut(T) -> U) -> Self::Mapped<U>;
}

macro_rules! few {
    ($len:literal: $($item:ident)*) => {
        impl<T> Few<T> for [T; $len] {
            type Mapped<U> = [U; $len];

            #[inline(always)]
            fn each<U>(self, mut map: impl FnMut(T) -> U) -> [U; $len] {
                let [$($item),*] = self;
                [$(map($item)),*]
            }
        }
    };
}

few!(2: a b);
few!(3: a b c);
few!(4: a b c d);
