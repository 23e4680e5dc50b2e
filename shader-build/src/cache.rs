//! The products of the last run.
//!
//! The cache is disposable. It is one file, replaced whole, that ends with a fingerprint of itself; and a product is
//! used only if its plan, the contents of its inputs and its stored words are all as they were. Anything else is a miss.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::hash::{BuildHasher, DefaultHasher, Hash, Hasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};

use shader_core::bindings::Items;
use shader_core::embed::{ModulePlan, Project, fingerprint, words_file_name};

use crate::atomic;
use crate::product::{Message, Product};
use crate::sources::Sources;

const FILE_NAME: &str = "cache";
const LOCK_NAME: &str = "lock";

/// The folder that holds the cache and the words of every shader.
pub(crate) struct Store {
    folder: PathBuf,
    /// Keeps other builds of the same output waiting, where the file system has locks. It goes with a killed process.
    lock: Option<fs::File>,
    /// What every key starts from: all that a product depends on apart from its plan and its inputs.
    surroundings: DefaultHasher,
    products: BTreeMap<u64, Product>,
    /// The `.spv` files that the last run wrote at the user's wish.
    pub(crate) exported: Vec<PathBuf>,
}

impl Store {
    pub(crate) fn open(folder: PathBuf, project: &Project) -> Self {
        let open_lock = |()| fs::File::options().create(true).append(true).read(true).open(folder.join(LOCK_NAME));
        let lock = fs::create_dir_all(&folder).and_then(open_lock).ok().filter(|file| file.lock().is_ok());
        // A version number would miss a change to the compiler in a path or git dependency. The script holds it.
        let script = std::env::current_exe().and_then(fs::metadata).ok();
        let mut surroundings = DefaultHasher::new();
        script.map(|script| (script.len(), script.modified().ok())).hash(&mut surroundings);
        (env!("CARGO_PKG_VERSION"), &project.crate_dir, &project.workspace_dir).hash(&mut surroundings);
        let (products, exported) = fs::read(folder.join(FILE_NAME)).ok().and_then(|it| decode(&it)).unwrap_or_default();
        Self { folder, lock, surroundings, products, exported }
    }

    pub(crate) fn key(&self, plan: &ModulePlan) -> u64 {
        let mut hasher = self.surroundings.clone();
        plan.hash(&mut hasher);
        hasher.finish()
    }

    /// The product with this key, if it is still right.
    pub(crate) fn get(&self, key: u64, sources: &Sources) -> Option<Product> {
        let product = self.products.get(&key)?;
        let is_intact = |name: &String| self.words(name).is_ok_and(|bytes| words_file_name(&bytes) == *name);
        let is_current = product.inputs.iter().all(|(name, state)| sources.state(name) == *state);
        (is_current && product.words_files.iter().all(is_intact)).then(|| product.clone())
    }

    pub(crate) fn words_path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    pub(crate) fn words(&self, name: &str) -> io::Result<Vec<u8>> {
        fs::read(self.words_path(name))
    }

    /// Writes a file of this build, in this folder or elsewhere, whole or not at all.
    pub(crate) fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        match self.lock {
            Some(_) => atomic::Writer::Locking(&self.folder).write(path, bytes),
            None => atomic::Writer::Unlocked(RandomState::new().hash_one(std::process::id())).write(path, bytes),
        }
    }

    /// Keeps the products without errors for the next run, and removes the words that none has. Failing costs only time.
    pub(crate) fn save(&self, keys: &[u64], products: &[Product], exported: &[PathBuf]) {
        let good: Vec<_> = keys.iter().copied().zip(products).filter(|(_, it)| it.errors.is_empty()).collect();
        let _ = self.write(&self.folder.join(FILE_NAME), &encode(&good, exported));

        let in_use: BTreeSet<&str> = products.iter().flat_map(|it| &it.words_files).map(String::as_str).collect();
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.ends_with(atomic::UNFINISHED) || name.ends_with(".spv") && !in_use.contains(name.as_str()) {
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}

fn encode(products: &[(u64, &Product)], exported: &[PathBuf]) -> Vec<u8> {
    let mut out = Writer(Vec::new());
    out.list(exported, |out, path| out.path(path));
    out.list(products, |out, (key, product)| {
        out.number(*key);
        out.list(&product.inputs, |out, (name, state)| {
            out.path(name);
            out.number(*state);
        });
        out.list(product.items.as_slice(), |out, items| out.text(&items.encode()));
        out.text(&product.extra);
        out.list(&product.words_files, |out, name| out.text(name));
        out.list(&product.warnings, Writer::message);
        out.list(&product.unmatched, Writer::message);
    });
    out.number(fingerprint(&out.0));
    out.0
}

fn decode(bytes: &[u8]) -> Option<(BTreeMap<u64, Product>, Vec<PathBuf>)> {
    let (body, check) = bytes.split_last_chunk()?;
    if fingerprint(body) != u64::from_le_bytes(*check) {
        return None;
    }
    let mut input = Reader(body);
    let exported = input.list(Reader::path)?;
    let products = input.list(|input| {
        let key = input.number()?;
        let product = Product {
            inputs: input.list(|input| Some((input.path()?, input.number()?)))?,
            items: input.list(|input| Items::decode(input.text()?))?.pop(),
            extra: input.text()?.to_owned(),
            words_files: input.list(|input| input.text().map(str::to_owned))?,
            errors: Vec::new(),
            warnings: input.list(Reader::message)?,
            unmatched: input.list(Reader::message)?,
        };
        Some((key, product))
    })?;
    Some((products.into_iter().collect(), exported))
}

struct Writer(Vec<u8>);

impl Writer {
    fn number(&mut self, number: u64) {
        self.0.extend_from_slice(&number.to_le_bytes());
    }

    fn text(&mut self, text: &str) {
        self.number(text.len() as u64);
        self.0.extend_from_slice(text.as_bytes());
    }

    /// One that is not Unicode comes back as another, which only ever misses.
    fn path(&mut self, path: &Path) {
        self.text(&path.to_string_lossy());
    }

    fn message(&mut self, message: &Message) {
        self.text(&message.identity);
        self.text(&message.text);
    }

    fn list<T>(&mut self, items: &[T], write: impl Fn(&mut Self, &T)) {
        self.number(items.len() as u64);
        items.iter().for_each(|item| write(self, item));
    }
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn number(&mut self) -> Option<u64> {
        let (bytes, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(u64::from_le_bytes(*bytes))
    }

    fn text(&mut self) -> Option<&'a str> {
        let length = self.number()?.try_into().ok()?;
        std::str::from_utf8(self.0.split_off(..length)?).ok()
    }

    fn path(&mut self) -> Option<PathBuf> {
        self.text().map(PathBuf::from)
    }

    fn message(&mut self) -> Option<Message> {
        Some(Message { identity: self.text()?.to_owned(), text: self.text()?.to_owned() })
    }

    fn list<T>(&mut self, read: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.number()?).map(|_| read(self)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cache_reads_back_and_any_damage_is_noticed() {
        let message = |text: &str| vec![Message { identity: "id".into(), text: text.into() }];
        let product = Product {
            inputs: vec![("é/a.frag".into(), 7)],
            items: Some(Items::default()),
            extra: "fn f() {}".into(),
            words_files: vec!["1.spv".into()],
            errors: Vec::new(),
            warnings: message("warning"),
            unmatched: message("unmatched"),
        };
        let bytes = encode(&[(3, &product)], &["out/a.spv".into()]);
        assert_eq!(decode(&bytes), Some(([(3, product)].into(), vec!["out/a.spv".into()])));
        for position in 0..bytes.len() {
            let mut damaged = bytes.clone();
            damaged[position] ^= 1;
            assert_eq!((decode(&damaged), decode(&bytes[..position])), (None, None), "at {position}");
        }
    }
}
