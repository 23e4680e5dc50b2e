//! Choosing among overloads, once a language has said what converting each argument costs.

/// A function that the arguments fit, with the cost of each one's conversion. Zero is an exact match.
pub(crate) struct Viable<T> {
    pub(crate) candidate: T,
    pub(crate) costs: Vec<u32>,
}

pub(crate) enum Choice<T> {
    Best(T),
    NoneFits,
    /// None of these is better than all the others.
    Ambiguous(Vec<T>),
}

/// The candidate that is, against each other one, no worse in any argument and better in some.
pub(crate) fn choose<T: Copy>(viable: &[Viable<T>]) -> Choice<T> {
    let beats = |a: &Viable<T>, b: &Viable<T>| a.costs != b.costs && a.costs.iter().zip(&b.costs).all(|(a, b)| a <= b);
    let Some(leader) = viable.iter().reduce(|leader, next| if beats(next, leader) { next } else { leader }) else {
        return Choice::NoneFits;
    };
    let unbeaten: Vec<T> = viable.iter().filter(|other| !beats(leader, other)).map(|other| other.candidate).collect();
    if unbeaten.len() == 1 { Choice::Best(leader.candidate) } else { Choice::Ambiguous(unbeaten) }
}
