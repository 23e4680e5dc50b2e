//! A table of defines, and the combinations of their values.

use super::{Mistake, Setting, unknown_name};

/// The most combinations that one module may have, counted before exclusions.
const MAX_COMBINATIONS: usize = 4096;

/// The defines that a module is compiled under every combination of.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Variants {
    /// Each define with its values.
    pub axes: Vec<(String, Vec<String>)>,
    /// Each leaves out the combinations in which all of its defines have the given values.
    pub exclusions: Vec<Vec<(String, String)>>,
}

/// The text of a define whose value the user wrote as `value`. To `#if`, the word `true` would be zero.
pub fn define_value(value: &str) -> &str {
    match value {
        "true" => "1",
        "false" => "0",
        _ => value,
    }
}

impl Variants {
    /// Adds the table of an inner level, whose defines replace those of the same name.
    pub fn extend(&mut self, inner: &Self) {
        self.axes.retain(|(name, _)| inner.axes.iter().all(|(other, _)| name != other));
        self.axes.extend_from_slice(&inner.axes);
        self.exclusions.extend_from_slice(&inner.exclusions);
    }

    /// The combinations to compile, each as a position in the values of every axis. An empty table has one.
    pub fn combinations(&self) -> Result<Vec<Vec<usize>>, Mistake> {
        self.check_axes()?;
        let exclusions = self.exclusions.iter().map(|it| self.positions(it)).collect::<Result<Vec<_>, _>>()?;
        let mut combinations = vec![Vec::new()];
        for (_, values) in &self.axes {
            let extend = |start: Vec<usize>| (0..values.len()).map(move |value| [&start[..], &[value]].concat());
            combinations = combinations.into_iter().flat_map(extend).collect();
        }
        combinations.retain(|it| !exclusions.iter().any(|all| all.iter().all(|&(axis, value)| it[axis] == value)));
        if combinations.is_empty() {
            return Err(Mistake::new("every variant is excluded".into(), "leave at least one combination"));
        }
        Ok(combinations)
    }

    /// The defines of one combination.
    pub(super) fn defines(&self, combination: &[usize]) -> Vec<Setting> {
        self.values(combination).map(|(name, value)| Setting::new("define", name, define_value(value))).collect()
    }

    /// One combination as the user would write it.
    pub(super) fn describe(&self, combination: &[usize]) -> String {
        let values: Vec<_> = self.values(combination).map(|(name, value)| format!("{name}: {value}")).collect();
        format!("{{ {} }}", values.join(", "))
    }

    fn values<'a>(&'a self, combination: &'a [usize]) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.axes.iter().zip(combination).map(|((name, values), &value)| (name.as_str(), values[value].as_str()))
    }

    fn check_axes(&self) -> Result<(), Mistake> {
        let count = self.axes.iter().fold(1usize, |count, (_, values)| count.saturating_mul(values.len().max(1)));
        if count > MAX_COMBINATIONS {
            let sizes: Vec<_> = self.axes.iter().map(|(_, values)| values.len().to_string()).collect();
            let message = format!("{} variants are more than the limit of {MAX_COMBINATIONS}", sizes.join(" × "));
            return Err(Mistake::new(
                message,
                "make some of the defines specialization constants, or split the module",
            ));
        }
        for (index, (name, values)) in self.axes.iter().enumerate() {
            Setting::new("define", name, "").check()?;
            if values.is_empty() {
                return Err(Mistake::new(format!("`{name}` has no values"), "list them, as in `[false, true]`"));
            }
            if self.axes[..index].iter().any(|(earlier, _)| earlier == name) {
                return Err(Mistake::new(
                    format!("`{name}` is in `variants` twice"),
                    "give all its values in one list",
                ));
            }
            if let Some(repeat) = (1..values.len()).find(|&index| values[..index].contains(&values[index])) {
                return Err(Mistake::new(format!("`{name}` has the value `{}` twice", values[repeat]), "remove one"));
            }
        }
        Ok(())
    }

    /// An exclusion as positions of axes and of their values.
    fn positions(&self, exclusion: &[(String, String)]) -> Result<Vec<(usize, usize)>, Mistake> {
        let find = |what: &str, found: &str, valid: Vec<&str>| {
            valid.iter().position(|name| *name == found).ok_or_else(|| unknown_name(what, found, &valid))
        };
        let position = |(name, value): &(String, String)| {
            let axis = find("define of `variants`", name, self.axes.iter().map(|(name, _)| name.as_str()).collect())?;
            Ok((axis, find(&format!("`{name}` value"), value, self.axes[axis].1.iter().map(String::as_str).collect())?))
        };
        exclusion.iter().map(position).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(axes: &[(&str, &[&str])], exclusions: &[&[(&str, &str)]]) -> Variants {
        let axes = axes.iter().map(|(name, values)| (name.to_string(), values.iter().map(|&it| it.into()).collect()));
        let exclusions = exclusions.iter().map(|all| all.iter().map(|&(a, b)| (a.into(), b.into())).collect());
        Variants { axes: axes.collect(), exclusions: exclusions.collect() }
    }

    #[test]
    fn an_exclusion_needs_all_of_its_values() {
        let variants = table(
            &[("A", &["false", "true"]), ("B", &["x", "y", "z"])],
            &[&[("B", "y")], &[("A", "true"), ("B", "x")]],
        );
        assert_eq!(variants.combinations().unwrap(), [[0, 0], [0, 2], [1, 2]]);
        assert_eq!(variants.describe(&[1, 2]), "{ A: true, B: z }");
        assert_eq!(variants.defines(&[1, 2]), [Setting::new("define", "A", "1"), Setting::new("define", "B", "z")]);
    }

    #[test]
    fn no_table_is_one_combination() {
        assert_eq!(Variants::default().combinations().unwrap(), [[]]);
    }

    #[test]
    fn mistakes() {
        let message = |variants: Variants| variants.combinations().unwrap_err().message;
        assert_eq!(message(table(&[("A", &[])], &[])), "`A` has no values");
        assert_eq!(message(table(&[("A", &["1", "1"])], &[])), "`A` has the value `1` twice");
        assert_eq!(message(table(&[("A", &["1"])], &[&[("A", "2")]])), "unknown `A` value `2`");
        assert_eq!(message(table(&[("A", &["1"])], &[&[("A", "1")]])), "every variant is excluded");
        assert!(message(table(&[("A", &["0", "1"][..]); 70], &[])).ends_with("more than the limit of 4096"));
    }
}
