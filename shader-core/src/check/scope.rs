//! Nested scopes of names.

use crate::symbol::Symbol;

struct Binding<T> {
    name: Symbol,
    meaning: T,
    /// The binding that this one hides, plus one.
    hidden: u32,
}

/// What each name means. Looking one up costs two array reads, however deep the nesting.
pub(crate) struct Scopes<T> {
    /// For each symbol, its innermost binding plus one.
    innermost: Vec<u32>,
    bindings: Vec<Binding<T>>,
    /// The first binding of each open scope but the outermost.
    starts: Vec<usize>,
}

impl<T: Copy> Scopes<T> {
    /// Room for `symbols` names; there may come more.
    pub(crate) fn new(symbols: usize) -> Self {
        Self { innermost: vec![0; symbols], bindings: Vec::with_capacity(48), starts: Vec::with_capacity(8) }
    }

    pub(crate) fn open(&mut self) {
        self.starts.push(self.bindings.len());
    }

    pub(crate) fn close(&mut self) {
        let start = self.starts.pop().unwrap_or(0);
        while self.bindings.len() > start
            && let Some(binding) = self.bindings.pop()
        {
            self.innermost[binding.name.index()] = binding.hidden;
        }
    }

    pub(crate) fn is_outermost(&self) -> bool {
        self.starts.is_empty()
    }

    #[inline]
    pub(crate) fn get(&self, name: Symbol) -> Option<T> {
        Some(self.bindings.as_slice()[self.position(name)?].meaning)
    }

    /// What `name` means, if the innermost scope declares it.
    pub(crate) fn get_here(&self, name: Symbol) -> Option<T> {
        let position = self.position(name)?;
        (position >= self.starts.last().copied().unwrap_or(0)).then(|| self.bindings[position].meaning)
    }

    /// Gives `name` a meaning until the innermost scope closes.
    pub(crate) fn bind(&mut self, name: Symbol, meaning: T) {
        if name.index() >= self.innermost.len() {
            self.innermost.resize(name.index() + 1, 0);
        }
        let hidden = std::mem::replace(&mut self.innermost[name.index()], self.bindings.len() as u32 + 1);
        self.bindings.push(Binding { name, meaning, hidden });
    }

    /// The names in scope with their meanings, innermost first.
    pub(crate) fn visible(&self) -> impl Iterator<Item = (Symbol, T)> {
        self.bindings.iter().rev().map(|binding| (binding.name, binding.meaning))
    }

    #[inline(always)]
    fn position(&self, name: Symbol) -> Option<usize> {
        let innermost = self.innermost.as_slice();
        if name.index() < innermost.len() && innermost[name.index()] != 0 {
            Some(innermost[name.index()] as usize - 1)
        } else {
            None
        }
    }
}
