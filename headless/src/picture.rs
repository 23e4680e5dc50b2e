//! Saving images as PNG files.

use std::io;
use std::path::Path;

use crate::{Error, Image, Job, Result};

impl Job<'_> {
    /// Writes a plain 2D image of 8-bit RGBA to a PNG file.
    pub fn save_png(&self, image: Image<'_>, path: impl AsRef<Path>) -> Result<()> {
        let (path, texels) = (path.as_ref(), self.read_image(image)?);
        write(path, image.shape.size, &texels).map_err(|error| Error::Save(path.to_owned(), error))
    }
}

fn write(path: &Path, [width, height, _]: [u32; 3], texels: &[u8]) -> io::Result<()> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(texels)?;
    writer.finish()?;
    std::fs::write(path, file)
}
