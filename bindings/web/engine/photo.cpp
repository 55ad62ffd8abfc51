// Reads a photo, describes it, and works out what a choice of boxes covers in it.
#include "photo.hpp"

#include "calls.hpp"
#include "chaoscrypt/digest.hpp"
#include "imageio/srgb.hpp"

namespace chaoscrypt::web {
namespace {

/// A browser does not tell how it has turned and cropped a HEIF picture, so its 64-pixel blocks, whose
/// filters reach 16 beyond them, can lie anywhere.
constexpr BlockGrid::Axis kAnyHeifAxis{1, 0, 64 + 16};

struct Held {
  job::Source source;
  std::optional<Image> converted{};  ///< To sRGB, once it is needed. Empty for a photo that is so already.
};

/// It stays while boxes are drawn, since their growth and their paint depend on the pixels around them.
std::optional<Held> held;

/// A canvas gives an alpha channel whether or not the file has one.
Image withoutOpaqueAlpha(Image rgba) {
  const std::uint8_t* from = rgba.view().data;
  const std::size_t pixels = rgba.info().pixels();
  for (std::size_t at = 0; at < pixels; ++at) {
    if (from[at * 4 + 3] != 255) return rgba;
  }
  Image rgb({rgba.info().width, rgba.info().height, {Sample::U8, Layout::Rgb}});
  std::uint8_t* to = rgb.view().data;
  for (std::size_t at = 0; at < pixels; ++at) std::copy_n(from + at * 4, 3, to + at * 3);
  return rgb;
}

imageio::Picture heifFromBrowser(const val& decoded) {
  Image rgba({decoded["width"].as<int>(), decoded["height"].as<int>(), {Sample::U8, Layout::Rgba}});
  const ImageView view = rgba.view();
  val(emscripten::typed_memory_view(view.stride * view.info.height, view.data))
      .call<void>("set", decoded["data"]);
  imageio::Picture picture;
  picture.image = withoutOpaqueAlpha(std::move(rgba));
  picture.type = imageio::FileType::Heif;
  picture.grid = {kAnyHeifAxis, kAnyHeifAxis};
  picture.predicted = true;
  return picture;
}

const char* nameOf(imageio::OutputFormat format) {
  using imageio::OutputFormat;
  return format == OutputFormat::Png ? "PNG" : format == OutputFormat::Jpeg ? "JPEG" : "TIFF";
}

}  // namespace

val load(const val& file, const val& name, const val& decoded) {
  held.reset();
  const auto path = name.as<std::string>();
  held = Held{decoded.isUndefined() ? job::Source::read(inputOf(file), path, {kMaxPixels})
                                    : job::Source{path, inputOf(file), heifFromBrowser(decoded)}};
  return val::undefined();
}

val describe() {
  const imageio::Picture& picture = photo().picture;
  const ImageInfo& info = picture.image.info();
  return object({{"width", info.width},
                 {"height", info.height},
                 {"sha256", digestOfPhoto()},
                 {"veiledFormat", nameOf(job::usualFormat(Form::Veiled, info.format, picture.type))},
                 {"exactFormat", nameOf(job::usualFormat(Form::Exact, info.format, picture.type))},
                 {"byBrowser", picture.type == imageio::FileType::Heif}});
}

const job::Source& photo() {
  return held.value().source;
}

ConstImageView photoAsShown() {
  const imageio::Picture& picture = photo().picture;
  std::optional<Image>& converted = held.value().converted;
  if (!converted) converted = imageio::convertedToSrgb(picture.image.view(), picture.metadata, {}, 1);
  return (converted->empty() ? picture.image : *converted).view();
}

std::string digestOfPhoto() {
  return sha256Text(photo().file.value().contents());
}

job::Source takePhoto() {
  return std::exchange(held, std::nullopt).value().source;
}

job::Covering coveringOfPhoto(const val& choice, job::Notices& notices) {
  job::Cover cover;
  cover.boxes = boxesOf(choice["boxes"]);
  if (cover.boxes.empty()) {
    cover.search = [](const job::Source&, job::Notices&) { return std::vector<detect::Box>(); };
    cover.ifNone = choice["passes"].as<bool>() ? job::IfNone::Pass : job::IfNone::Whole;
  }
  return job::coveringFor(cover, photo(), formOf(choice), notices);
}

Form formOf(const val& choice) {
  return choice["form"].as<std::string>() == "exact" ? Form::Exact : Form::Veiled;
}

PaintStyle paintOf(const val& choice) {
  return paintStyleNamed(choice["paint"].as<std::string>()).value();
}

}  // namespace chaoscrypt::web
