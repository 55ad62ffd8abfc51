// The calls that read a photo, show what its boxes cover, and hide it.
#include <map>

#include "calls.hpp"
#include "chaoscrypt/inspect.hpp"
#include "job/picture/hide.hpp"

namespace chaoscrypt::web {
namespace {

/// A browser does not tell how it has turned and cropped a HEIF picture, so its 64-pixel blocks, whose
/// filters reach 16 beyond them, can lie anywhere.
constexpr BlockGrid::Axis kAnyHeifAxis{1, 0, 64 + 16};

/// It stays while boxes are drawn, since how far they grow depends on the pixels around them.
std::optional<job::Source> loaded;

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
  imageio::Picture photo;
  photo.image = withoutOpaqueAlpha(std::move(rgba));
  photo.type = imageio::FileType::Heif;
  photo.grid = {kAnyHeifAxis, kAnyHeifAxis};
  photo.predicted = true;
  return photo;
}

Region regionOf(const val& boxes, job::Notices& notices) {
  job::Cover asked;
  for (const val& box : emscripten::vecFromJSArray<val>(boxes))
    asked.rects.push_back(
        {box["x"].as<int>(), box["y"].as<int>(), box["width"].as<int>(), box["height"].as<int>()});
  return job::regionFor(asked, loaded.value(), notices);
}

const char* nameOf(imageio::OutputFormat format) {
  using imageio::OutputFormat;
  return format == OutputFormat::Png ? "PNG" : format == OutputFormat::Jpeg ? "JPEG" : "TIFF";
}

}  // namespace

val load(const val& file, const val& name, const val& decoded) {
  loaded.reset();
  const auto path = name.as<std::string>();
  loaded = decoded.isUndefined() ? job::Source::read(inputOf(file), path, {kMaxPixels})
                                 : job::Source{path, inputOf(file), heifFromBrowser(decoded)};
  return val::undefined();
}

val describe() {
  const imageio::Picture& photo = loaded.value().picture;
  const ImageInfo& info = photo.image.info();
  return object({{"width", info.width},
                 {"height", info.height},
                 {"veiledFormat", nameOf(job::usualFormat(Form::Veiled, info.format, photo.type))},
                 {"exactFormat", nameOf(job::usualFormat(Form::Exact, info.format, photo.type))},
                 {"byBrowser", photo.type == imageio::FileType::Heif},
                 {"pixels", previewOf(photo.image.view(), photo.metadata)}});
}

val cover(const val& boxes) {
  job::Notices notices;
  const Region region = withFooters(regionOf(boxes, notices), loaded.value().picture.image.view());
  std::vector<val> rects;
  for (const Rect& rect : region.rects())
    rects.push_back(object({{"x", rect.x}, {"y", rect.y}, {"width", rect.width}, {"height", rect.height}}));
  return object({{"rects", val::array(rects)}, {"notices", arrayOf(notices)}});
}

val hide(const val& options) {
  const std::map<std::string, PaintStyle> styles{
      {"smooth", PaintStyle::Smooth}, {"solid", PaintStyle::Solid}, {"noise", PaintStyle::Noise}};
  job::HideOptions chosen;
  chosen.form = options["form"].as<std::string>() == "exact" ? Form::Exact : Form::Veiled;
  chosen.paint = styles.at(options["paint"].as<std::string>());
  job::SealingKeys keys(keysOf(options["keys"]));
  job::Notices shownAlready;  // By cover().
  const Region region = regionOf(options["boxes"], shownAlready);
  return savedBy([&](const job::Target& target) {
    return job::hide(std::exchange(loaded, std::nullopt).value(), region, chosen, keys, target);
  });
}

}  // namespace chaoscrypt::web
