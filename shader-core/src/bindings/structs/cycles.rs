//! The records that reach one another through buffer references.

use super::RecordId;

/// The strongly connected components of the graph in which each record leads to its `mentions`, by Tarjan's method.
/// Each comes after all that it leads to.
pub(super) fn groups(mentions: &[Vec<RecordId>]) -> Vec<Vec<RecordId>> {
    const GROUPED: usize = usize::MAX;
    // For each record that has been met, the lowest position in `open` that it is known to lead to.
    let mut lowest: Vec<Option<usize>> = vec![None; mentions.len()];
    let (mut groups, mut open, mut path) = (Vec::new(), Vec::new(), Vec::new());
    for start in 0..mentions.len() {
        let mut entered = lowest[start].is_none().then_some(start);
        loop {
            if let Some(id) = entered.take() {
                lowest[id] = Some(open.len());
                path.push((id, open.len(), mentions[id].as_slice()));
                open.push(id);
            }
            let Some((id, position, rest)) = path.last_mut() else { break };
            match *rest {
                [next, ..] if lowest[*next].is_none() => entered = Some(*next),
                [next, tail @ ..] => (lowest[*id], *rest) = (lowest[*id].min(lowest[*next]), tail),
                [] => {
                    if lowest[*id] == Some(*position) {
                        open[*position..].iter().for_each(|&member| lowest[member] = Some(GROUPED));
                        groups.push(open.split_off(*position));
                    }
                    path.pop();
                }
            }
        }
    }
    groups
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_group_follows_those_that_it_leads_to() {
        let mentions = [vec![1, 4], vec![2], vec![3, 1], vec![3], vec![2, 0], vec![], vec![4, 5]];
        assert_eq!(super::groups(&mentions), [vec![3], vec![1, 2], vec![0, 4], vec![5], vec![6]]);
    }
}
