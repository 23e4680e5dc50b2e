//! What a result or a variable holds.

#[derive(Clone, Debug, Default)]
pub(super) enum Value {
    /// A scalar that could be anything.
    #[default]
    Undefined,
    /// The bits of a number; 0 or 1 for a `bool`.
    Word(u32),
    List(Vec<Value>),
    /// The id of a variable, and the indices into it.
    Pointer(usize, Vec<u32>),
}

impl Value {
    pub(super) fn word(&self) -> u32 {
        let Self::Word(word) = *self else { panic!("a branch, an index or a result depends on {self:?}") };
        word
    }

    /// A scalar is its own only part.
    pub(super) fn parts(&self) -> &[Self] {
        if let Self::List(parts) = self { parts } else { std::slice::from_ref(self) }
    }

    pub(super) fn part(&self, path: &[u32]) -> &Self {
        path.iter().fold(self, |whole, &index| &whole.parts()[index as usize])
    }

    pub(super) fn part_mut(&mut self, path: &[u32]) -> &mut Self {
        path.iter().fold(self, |whole, &index| match whole {
            Self::List(parts) => &mut parts[index as usize],
            _ => panic!("a scalar has no parts"),
        })
    }

    pub(super) fn zeroed(&self) -> Self {
        if let Self::List(parts) = self { Self::List(parts.iter().map(Self::zeroed).collect()) } else { Self::Word(0) }
    }
}
