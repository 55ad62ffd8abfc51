#include "dialog/preview.hpp"

#include <cstring>
#include <utility>

#include "core/wording.hpp"
#include "editor/layers.hpp"
#include "editor/owned.hpp"
#include "editor/precision.hpp"
#include "editor/transfer.hpp"
#include "imageio/srgb.hpp"

namespace chaoscrypt::plugin {
namespace {

/// Of the room for the picture.
constexpr int kWidth = 340;
constexpr int kHeight = 240;
/// Samples of the picture along one side of a preview pixel.
constexpr int kSamples = 3;

/// GTK calls for it, so it must not throw. The image may have been closed.
std::optional<Region> selectionOf(api::Document image) try {
  return readSelection(image, canvasOf(image), canvasOf(image));
} catch (const std::exception&) {
  return std::nullopt;
}

Owned<GdkPixbuf> thumbnail(ConstImageView pixels, Curve curve, int width, int height) {
  const std::size_t step = pixels.info.format.pixelBytes();
  const int columns = width * kSamples;
  const int rows = height * kSamples;
  const Owned<GdkPixbuf> samples(gdk_pixbuf_new(GDK_COLORSPACE_RGB, TRUE, 8, columns, rows));
  const Babl* conversion = babl_fish(bablFormatOf(pixels.info.format, curve), babl_format("R'G'B'A u8"));
  Bytes row(columns * step);
  for (std::size_t y = 0; y < static_cast<std::size_t>(rows); ++y) {
    const std::uint8_t* from = pixels.row(y * pixels.info.height / rows);
    for (std::size_t x = 0; x < static_cast<std::size_t>(columns); ++x)
      std::memcpy(&row[x * step], from + x * pixels.info.width / columns * step, step);
    babl_process(conversion, row.data(),
                 gdk_pixbuf_get_pixels(samples.get()) + y * gdk_pixbuf_get_rowstride(samples.get()), columns);
  }
  return Owned<GdkPixbuf>(gdk_pixbuf_composite_color_simple(samples.get(), width, height, GDK_INTERP_BILINEAR,
                                                            255, 8, 0x666666, 0x999999));
}

/// Rounds outward, so that a small region still shows.
void drawNoise(GdkPixbuf* preview, const Region& covered, bool gray) {
  const std::int64_t width = gdk_pixbuf_get_width(preview);
  const std::int64_t height = gdk_pixbuf_get_height(preview);
  const std::int64_t stride = gdk_pixbuf_get_rowstride(preview);
  const std::int64_t step = gdk_pixbuf_get_n_channels(preview);
  guchar* const pixels = gdk_pixbuf_get_pixels(preview);
  for (const Rect& rect : covered.rects()) {
    for (auto y = rect.y * height / covered.imageHeight();
         y * covered.imageHeight() < (rect.y + rect.height) * height; ++y) {
      for (auto x = rect.x * width / covered.imageWidth();
           x * covered.imageWidth() < (rect.x + rect.width) * width; ++x) {
        const guint32 noise = gray ? (g_random_int() & 0xff) * 0x010101 : g_random_int();
        std::memcpy(pixels + y * stride + x * step, &noise, 3);
      }
    }
  }
}

}  // namespace

Preview::Preview(GtkWidget* box, const TaskDialog& dialog, api::Document image, std::function<void()> reload)
    : dialog_(dialog), document_(image), reload_(std::move(reload)), selection_(selectionOf(image)) {
  GtkWidget* column = addColumn(box);
  image_ = add(column, gtk_image_new());
  gtk_widget_set_size_request(image_, kWidth, kHeight);
  caption_ = add(column, gtk_label_new(nullptr));
  gboolean (*const onFocus)(GtkWidget*, GdkEvent*, Preview*) = [](GtkWidget*, GdkEvent*, Preview* self) {
    self->noticeSelection();
    return gboolean{FALSE};
  };
  g_signal_connect(dialog.window(), "focus-in-event", G_CALLBACK(onFocus), this);
}

void Preview::noticeSelection() {
  if (dialog_.isBusy()) return;
  const std::optional<Region> now = selectionOf(document_);
  if (!(std::exchange(selection_, now) == now)) reload_();
}

void Preview::show(const Picture& picture, const Region& covered,
                   const std::optional<PaintOptions>& paint) const {
  const ImageInfo& info = picture.pixels.info();
  const double scale = std::min(1.0 * kWidth / info.width, 1.0 * kHeight / info.height);
  const auto scaled = [scale](int side) { return std::max(1, static_cast<int>(side * scale)); };
  Owned<GdkPixbuf> preview;
  if (paint) {
    Image shown =
        imageio::toSrgb(Image::copyOf(picture.pixels.view()), picture.description, covered, kThreads);
    chaoscrypt::paint(shown.view(), covered, *paint);
    preview = thumbnail(shown.view(), Curve::NonLinear, scaled(info.width), scaled(info.height));
  } else {
    preview = thumbnail(picture.pixels.view(), picture.curve, scaled(info.width), scaled(info.height));
    drawNoise(preview.get(), covered, info.format.colours() == 1);
  }
  gtk_image_set_from_pixbuf(GTK_IMAGE(image_), preview.get());

  const std::uint64_t percent = std::max<std::uint64_t>(1, covered.pixelCount() * 100 / info.pixels());
  const std::string caption =
      covered.isWhole() ? tr("The whole image will be covered.")
                        : tr("About %s of the image will be covered.", std::to_string(percent) + '%');
  gtk_label_set_text(GTK_LABEL(caption_), caption.c_str());
}

void Preview::clear() const {
  gtk_image_clear(GTK_IMAGE(image_));
  gtk_label_set_text(GTK_LABEL(caption_), "");
}

GtkWidget* addExactBox(GtkWidget* box) {
  return addTickBox(box, tr("Cover just the _selection (less safe)"), Choices().exactRegions,
                    tr("Otherwise the selection grows, so that neither its outline nor the pixels beside it "
                       "give away what it hides."));
}

GtkWidget* addPixelsOnlyBox(GtkWidget* box) {
  return addTickBox(box, tr("Leave out _what else the file holds"), Choices().hiding.pixelsOnly,
                    tr("Otherwise the whole file is sealed too, with its gain map, video or further pages."));
}

Notices forecast(const Source& source, const Plan& plan, const Choices& choices) {
  job::Notices expected = plan.notices;
  if (!source.origin.leftOut.empty() && !sealsFile(source, choices))
    expected.push_back({job::Notice::Kind::LeftOut, source.origin.leftOut});
  Notices notices = worded(expected);
  if (choices.hiding.form == Form::Veiled && choices.hiding.paint == PaintStyle::Tinted) {
    notices.emplace_back(
        tr("Tinted paint shows one rough colour of each oval, so anyone can guess the colour of a person's "
           "skin."));
  }
  if (choices.hiding.form == Form::Robust) {
    notices.emplace_back(tr(
        "The covered pixels come back softer, and large metadata not at all: keep the original. The result "
        "must not be resized or cropped."));
  }
  return notices;
}

}  // namespace chaoscrypt::plugin
