//! Pixels: pictures of pages, and the images on them.

use hayro::hayro_interpret::font::GlyphRun;
use hayro::hayro_interpret::pattern::Pattern;
use hayro::hayro_interpret::{
    BlendMode, CacheKey, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageData,
    ImageDrawProps, InterpreterCache, InterpreterSettings, LumaData, Paint, RenderContent,
    SoftMask, interpret_page,
};
use hayro::kurbo::{self, Affine, BezPath};
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};
use hayro_syntax::object::{ObjectIdentifier, Stream};
use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::{Grey, ImageId, Reader, guarded, limits, object, pixel_memory, raster, stream, units};

pub type Picture = image::RgbImage;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// For people: with comments, and without figures that take seconds to draw.
    Showing,
    /// For comparing two files: all but the comments.
    Comparing,
}

/// No picture of a page is longer than this, in pixels, whatever size the page claims.
const LONGEST_SIDE: f32 = 4000.0;

impl ImageId {
    pub(super) fn of(image: &Stream<'_>) -> ImageId {
        match object::id_of(image.dict()) {
            0 => ImageId::Inline(xxh3_64(&image.raw_data())),
            number => ImageId::Object(number),
        }
    }
}

impl Reader {
    /// Pictures of pages at `scale` pixels to the point, each handed to `digest`. `None` where
    /// drawing failed. The pages must have been read.
    pub fn pictures<T: Send>(
        &self,
        pages: &[(usize, f32)],
        purpose: Purpose,
        threads: usize,
        digest: impl Fn(Picture) -> T + Sync,
    ) -> Vec<Option<T>> {
        /// The renderer's layers and the picture's copies, for each pixel of the page.
        const BYTES_PER_PAGE_PIXEL: f32 = 24.0;
        if pages.is_empty() {
            return Vec::new();
        }
        let lightened = self.lightened(purpose == Purpose::Showing);
        let pdf = &lightened.as_ref().unwrap_or(self).pdf;
        crate::parallel::map(pages.len(), threads, RenderCache::new, |cache, index| {
            let (number, scale) = pages[index];
            let page = pdf.pages().get(number.checked_sub(1)?)?;
            let (width, height) = page.render_dimensions();
            let scale = (scale * units::unit(page)).min(LONGEST_SIDE / width.max(height));
            let largest = self
                .weights()
                .largest_image
                .get(&number)
                .copied()
                .unwrap_or(0);
            let canvas = BYTES_PER_PAGE_PIXEL * width * height * scale * scale;
            let _room =
                pixel_memory::reserve(canvas as u64 + largest * pixel_memory::BYTES_PER_PIXEL);
            let size = PixmapSettings {
                x_scale: scale,
                y_scale: scale,
                bg_color: WHITE,
            };
            let mut settings = InterpreterSettings::default();
            settings
                .render_content
                .set(RenderContent::ANNOTATIONS, purpose == Purpose::Showing);
            let pixmap = guarded(|| {
                hayro::render(page, cache, &settings, &RenderSettings::default(), &size)
            })?;
            let rgb = pixmap
                .data()
                .iter()
                .map(|pixel| [pixel.r, pixel.g, pixel.b]);
            let rgb = rgb.collect::<Vec<_>>().into_flattened();
            Picture::from_raw(pixmap.width().into(), pixmap.height().into(), rgb).map(&digest)
        })
    }

    /// Hands `digest` the whole of an image, cropped parts included, in grey on white. It is shrunk
    /// by a whole factor, to no less than `longest` pixels.
    pub fn with_image<T>(
        &self,
        page: usize,
        image: &super::Image,
        longest: u32,
        digest: impl FnOnce(Grey) -> T,
    ) -> Option<T> {
        let pixels = u64::from(image.pixels.0) * u64::from(image.pixels.1);
        // A deflated image is shrunk as it is read.
        let held = pixels.min(if image.lossy {
            limits::DECODED_PIXELS
        } else {
            (2 * u64::from(longest)).pow(2)
        });
        let room = pixel_memory::reserve(held * pixel_memory::BYTES_PER_PIXEL);
        let stream = self.image_stream(image.id);
        if let Some(grey) = stream.and_then(|stream| guarded(|| raster::shrunk(&stream, longest))?)
        {
            return Some(digest(grey));
        }
        drop(room);
        let _room = pixel_memory::reserve(
            pixels.min(limits::DECODED_PIXELS) * pixel_memory::BYTES_PER_PIXEL,
        );
        let grey = self.decode(page, image.id, longest)?;
        let factor =
            (grey.width().max(grey.height()) / longest).min(grey.width().min(grey.height()));
        raster::shrink(grey, factor).map(digest)
    }

    fn image_stream(&self, id: ImageId) -> Option<Stream<'_>> {
        match id {
            ImageId::Object(number) => self.pdf.xref().get(ObjectIdentifier::new(number, 0)),
            ImageId::Inline(_) => None,
        }
    }

    /// Any kind of image, at the price of interpreting its page.
    fn decode(&self, page: usize, id: ImageId, longest: u32) -> Option<Grey> {
        guarded(|| {
            let page = self.pdf.pages().get(page.checked_sub(1)?)?;
            let (width, height) = page.render_dimensions();
            let area = kurbo::Rect::new(0.0, 0.0, width.into(), height.into());
            let cache = InterpreterCache::new();
            let transform = Affine::new(page.initial_transform(true).as_coeffs());
            let mut context = Context::new(
                transform,
                area,
                &cache,
                self.pdf.xref(),
                InterpreterSettings::default(),
            );
            let mut catcher = ImageCatcher {
                id,
                longest,
                patterns: FxHashSet::default(),
                caught: None,
            };
            interpret_page(page, &mut context, &mut catcher);
            catcher.caught
        })?
    }

    /// Equal for two images that are stored with the same bytes.
    pub fn image_fingerprint(&self, id: ImageId) -> Option<u64> {
        if let ImageId::Inline(hash) = id {
            return Some(hash);
        }
        let image = self.image_stream(id)?;
        // A signature is often a plain black picture with the writing in its mask.
        let mask = image.dict().get::<Stream<'_>>("SMask");
        let seed = mask.map_or(0, |mask| xxh3_64(&mask.raw_data()));
        Some(xxh3_64_with_seed(&image.raw_data(), seed))
    }
}

/// Lets the interpreter decode one image, whatever its colour space and filter, and draws nothing.
struct ImageCatcher {
    id: ImageId,
    longest: u32,
    /// The patterns that were searched already.
    patterns: FxHashSet<u128>,
    caught: Option<Grey>,
}

impl<'a> Device<'a> for ImageCatcher {
    fn draw_image(&mut self, image: Image<'a, '_>, _: ImageDrawProps<'a>) {
        let (width, height) = (image.width(), image.height());
        let wanted = |stream: &Stream<'_>| {
            ImageId::of(stream) == self.id
                && u64::from(width) * u64::from(height) <= limits::DECODED_PIXELS
                && stream::refuse_bomb(stream).is_ok()
        };
        let shrink = (width.max(height) / self.longest.max(1)).max(1);
        let hint = Some((width / shrink, height / shrink));
        match image {
            _ if self.caught.is_some() => {}
            Image::Raster(raster) if wanted(raster.stream()) => {
                raster.with_rgba(|colour, alpha| self.caught = on_white(colour, alpha), hint);
            }
            Image::Stencil(stencil) if wanted(stencil.stream()) => {
                stencil.with_stencil(
                    |mask, _| self.caught = Grey::from_raw(mask.width, mask.height, mask.data),
                    hint,
                );
            }
            _ => {}
        }
    }

    /// Office programs and browsers store a shape's picture fill in a pattern.
    fn draw_path(&mut self, _: &BezPath, props: DrawProps<'a>, _: &DrawMode) {
        if let Paint::Pattern(pattern) = &props.paint
            && let Pattern::Tiling(tiling) = &**pattern
            && self.caught.is_none()
            && self.patterns.insert(tiling.cache_key())
        {
            tiling.interpret(self, Affine::IDENTITY, false);
        }
    }

    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode) {}
    fn draw_glyph_run(&mut self, _: &GlyphRun<'_, 'a>, _: DrawProps<'a>, _: &DrawMode) {}
    fn pop_clip(&mut self) {}
    fn pop_transparency_group(&mut self) {}
}

fn on_white(colour: ImageData, alpha: Option<LumaData>) -> Option<Grey> {
    let (width, height) = (colour.width(), colour.height());

    let mut grey = match colour {
        ImageData::Luma(grey) => grey.data,
        ImageData::Rgb(rgb) => rgb.data.chunks_exact(3).map(raster::luma).collect(),
    };
    if let Some(alpha) = alpha.filter(|alpha| (alpha.width, alpha.height) == (width, height)) {
        raster::lay_on_white(&mut grey, &alpha.data);
    }
    Grey::from_raw(width, height, grey)
}
