#include "editor/transfer.hpp"

#include <cstring>

#include "core/pixels.hpp"
#include "editor/owned.hpp"
#include "editor/precision.hpp"

namespace chaoscrypt::plugin {
namespace {

/// A multiple of GIMP's tile height, so that no tile travels twice.
constexpr int kStripRows = 128;

Owned<GeglBuffer> bufferOf(api::Item drawable) {
  Owned<GeglBuffer> buffer(gimp_drawable_get_buffer(api::drawable(drawable)));
  require(static_cast<gboolean>(buffer != nullptr));
  return buffer;
}

template <class Visit>
void forEachStrip(const Rect& part, Progress& progress, Visit visit) {
  for (int done = 0; done < part.height; done += kStripRows) {
    visit(GeglRectangle{part.x, part.y + done, part.width, std::min(kStripRows, part.height - done)});
    progress.advance(static_cast<double>(done) / part.height);
  }
}

void get(GeglBuffer* buffer, const GeglRectangle& strip, const Babl* format, void* to) {
  gegl_buffer_get(buffer, &strip, 1.0, format, to, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
}

std::size_t pixelBytesOf(GeglBuffer* buffer) {
  return babl_format_get_bytes_per_pixel(gegl_buffer_get_format(buffer));
}

void set(api::Item drawable, ConstImageView pixels, const Babl* format, Progress& progress) {
  const Owned<GeglBuffer> buffer = bufferOf(drawable);
  require(static_cast<gboolean>(format != nullptr ||
                                pixelBytesOf(buffer.get()) == pixels.info.format.pixelBytes()));
  forEachStrip({0, 0, pixels.info.width, pixels.info.height}, progress, [&](const GeglRectangle& strip) {
    gegl_buffer_set(buffer.get(), &strip, 0, format, pixels.row(strip.y), static_cast<gint>(pixels.stride));
  });
  gegl_buffer_flush(buffer.get());
  gimp_drawable_update(api::drawable(drawable), 0, 0, pixels.info.width, pixels.info.height);
}

}  // namespace

Image readPixels(api::Item drawable, Progress& progress) {
  progress.begin(tr("Reading the pixels"));
  const Owned<GeglBuffer> buffer = bufferOf(drawable);
  const Babl* format = gegl_buffer_get_format(buffer.get());
  if (babl_format_is_palette(format) != 0) {
    format = babl_format_with_space(babl_format_has_alpha(format) != 0 ? "R'G'B'A u8" : "R'G'B' u8",
                                    babl_format_get_space(format));
  }
  // The first four layouts are numbered by their channels.
  const PixelFormat pixelFormat{sampleOf(gimp_image_get_precision(gimp_item_get_image(drawable))),
                                static_cast<Layout>(babl_format_get_n_components(format))};
  require(static_cast<gboolean>(static_cast<int>(pixelFormat.pixelBytes()) ==
                                babl_format_get_bytes_per_pixel(format)));
  Image pixels({gegl_buffer_get_width(buffer.get()), gegl_buffer_get_height(buffer.get()), pixelFormat});
  forEachStrip({0, 0, pixels.info().width, pixels.info().height}, progress, [&](const GeglRectangle& strip) {
    get(buffer.get(), strip, format, pixels.view().row(strip.y));
  });
  return pixels;
}

void writePixels(api::Item drawable, ConstImageView pixels, Progress& progress) {
  progress.begin(tr("Writing the pixels"));
  set(drawable, pixels, nullptr, progress);

  // A new buffer has no tiles cached, so these come from GIMP.
  progress.begin(tr("Checking the result"));
  const Owned<GeglBuffer> buffer = bufferOf(drawable);
  const std::size_t rowBytes = pixels.info.rowBytes();
  Bytes rows(rowBytes * kStripRows);
  forEachStrip({0, 0, pixels.info.width, pixels.info.height}, progress, [&](const GeglRectangle& strip) {
    get(buffer.get(), strip, nullptr, rows.data());
    for (int y = 0; y < strip.height; ++y) {
      if (std::memcmp(&rows[y * rowBytes], pixels.row(strip.y + y), rowBytes) != 0)
        throw Failure(tr("GIMP did not store the pixels as they were given."));
    }
  });
}

std::optional<Region> readSelection(api::Document image, const Rect& layer, const Rect& frame) {
  gboolean any = FALSE;
  gint left = 0;
  gint top = 0;
  gint right = 0;
  gint bottom = 0;
  require(gimp_selection_bounds(image, &any, &left, &top, &right, &bottom));
  if (any == FALSE) return std::nullopt;

  // In the mask's own format, since a conversion to 8 bits would round faintly selected pixels to zero.
  const Owned<GeglBuffer> buffer = bufferOf(api::item(gimp_image_get_selection(image)));
  const std::size_t step = pixelBytesOf(buffer.get());
  const Rect part = intersection({left, top, right - left, bottom - top}, layer);
  const int first = part.x - frame.x;
  Bytes rows(part.width * step * kStripRows);
  Region::Builder builder(frame.width, frame.height);
  SilentProgress silent;
  forEachStrip(part, silent, [&](const GeglRectangle& strip) {
    get(buffer.get(), strip, nullptr, rows.data());
    for (int y = 0; y < strip.height; ++y) {
      const std::uint8_t* row = &rows[step * part.width * y];
      addRow(builder, strip.y + y - frame.y, first, first + part.width,
             [&](int x) { return !isZero(row + (x - first) * step, step); });
    }
  });
  return builder.finish();
}

void select(api::Document image, const Region& region, GimpChannelOps operation) {
  Image mask({region.imageWidth(), region.imageHeight(), {}});
  region.toMask(mask.view());
  const auto channel = api::newChannel(image, region.imageWidth(), region.imageHeight());
  require(gimp_image_insert_channel(image, api::channel(channel), api::channel(api::kNoItem), 0));
  SilentProgress silent;
  set(channel, mask.view(), babl_format("Y u8"), silent);

  gimp_context_push();
  gimp_context_set_feather(FALSE);
  const gboolean selected = gimp_image_select_item(image, operation, channel);
  gimp_context_pop();
  require(selected);
  require(gimp_image_remove_channel(image, api::channel(channel)));
}

void require(gboolean succeeded) {
  if (succeeded == FALSE)
    throw Failure(tr("GIMP refused a step of the work. Its error console has the cause."));
}

}  // namespace chaoscrypt::plugin
