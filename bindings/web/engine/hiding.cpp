// Reads a photo, snaps its boxes, and hides them.
#include <map>

#include "calls.hpp"
#include "chaoscrypt/encryptor.hpp"
#include "imageio/metadata/blocks.hpp"
#include "imageio/orientation.hpp"
#include "imageio/shown_copy.hpp"

namespace chaoscrypt::web {
namespace {

/// A browser does not tell how it has turned and cropped a HEIF picture, so its 64-pixel blocks, whose
/// filters reach 16 beyond them, can lie anywhere.
constexpr BlockGrid::Axis kAnyHeifAxis{1, 0, 64 + 16};

imageio::Picture photoOf(const InputFile& file, const val& decoded) {
  if (decoded.isUndefined()) return readPicture(file, true);
  imageio::Picture photo;
  photo.image = Image({decoded["width"].as<int>(), decoded["height"].as<int>(), {Sample::U8, Layout::Rgba}});
  const ImageView view = photo.image.view();
  val(emscripten::typed_memory_view(view.stride * view.info.height, view.data))
      .call<void>("set", decoded["data"]);
  photo.type = imageio::FileType::Heif;
  photo.grid = {kAnyHeifAxis, kAnyHeifAxis};
  photo.predicted = true;
  return photo;
}

/// No box means the whole picture.
Region regionOf(const val& boxes, int width, int height, const BlockGrid& grid) {
  std::vector<Rect> rects;
  for (const val& box : emscripten::vecFromJSArray<val>(boxes))
    rects.push_back(
        {box["x"].as<int>(), box["y"].as<int>(), box["width"].as<int>(), box["height"].as<int>()});
  return rects.empty() ? Region::whole(width, height) : Region::fromRects(rects, width, height).grownTo(grid);
}

val hidden(const val& bytes, imageio::OutputFormat format, const std::vector<std::string>& leftOut = {}) {
  return object({{"bytes", bytes}, {"extension", extensionFor(format)}, {"leftOut", val::array(leftOut)}});
}

val hideVeiled(const Encryptor& encryptor, imageio::Picture photo, const Region& region,
               const InputFile& source, const val& options) {
  const std::map<std::string, PaintStyle> styles{
      {"smooth", PaintStyle::Smooth}, {"solid", PaintStyle::Solid}, {"noise", PaintStyle::Noise}};
  imageio::ShownOptions shown;
  shown.style = styles.at(options["paint"].as<std::string>());
  const Bytes copy = imageio::encodeShownCopy(std::move(photo), region, shown, kFileName);
  VeilOptions sealed;
  sealed.cipher.region = region;
  sealed.name = options["name"].as<std::string>();
  return hidden(arrayOf(veil(encryptor, copy, source.contents(), sealed).picture), shown.format);
}

val hideExactly(const Encryptor& encryptor, imageio::Picture photo, const Region& region) {
  if (!region.isWhole() && imageio::removePreviews(photo.metadata))
    photo.leaveOut("a thumbnail that shows what is covered");
  EncryptOptions options;
  options.region = region;
  options.attachments = std::move(photo.metadata);
  const ImageInfo info = photo.image.info();
  const Image cipher = encryptor.encrypt(photo.image.view(), options);
  photo.image = Image();

  const bool mostlyNoise = region.pixelCount() > info.pixels() / 4 * 3;
  const imageio::OutputFormat format = exactFormatFor(info.format, photo.type);
  DraftFile file = newFile();
  imageio::writeImage(file, format, cipher.view(), {}, {mostlyNoise ? 0 : info.height, 1, region.isWhole()});
  return hidden(arrayOf(file), format, photo.leftOut);
}

}  // namespace

val load(const val& file, const val& decoded) {
  const imageio::Picture photo = photoOf(inputOf(file), decoded);
  const ImageInfo& info = photo.image.info();
  const auto [x, y] = photo.grid;
  return object({{"width", info.width},
                 {"height", info.height},
                 {"grid", val::array(std::vector{x.cell, x.origin, x.spread, y.cell, y.origin, y.spread})},
                 {"exactFormat",
                  exactFormatFor(info.format, photo.type) == imageio::OutputFormat::Png ? "PNG" : "TIFF"},
                 {"byBrowser", !decoded.isUndefined()},
                 {"predicted", photo.predicted},
                 {"xmpAsksForTurn", imageio::xmpAsksForTurn(photo.metadata)},
                 {"pixels", previewOf(photo.image.view(), photo.metadata)}});
}

val snap(const val& boxes, const val& width, const val& height, const val& grid) {
  const std::vector<int> axes = emscripten::vecFromJSArray<int>(grid);
  const BlockGrid blocks{{axes.at(0), axes.at(1), axes.at(2)}, {axes.at(3), axes.at(4), axes.at(5)}};
  std::vector<val> rects;
  for (const Rect& rect : regionOf(boxes, width.as<int>(), height.as<int>(), blocks).rects())
    rects.push_back(object({{"x", rect.x}, {"y", rect.y}, {"width", rect.width}, {"height", rect.height}}));
  return val::array(rects);
}

val hide(const val& file, const val& options, const val& decoded) {
  const std::vector<Key> keys = keysOf(options["keys"]);
  const InputFile source = inputOf(file);
  imageio::Picture photo = photoOf(source, decoded);
  const Region region =
      regionOf(options["boxes"], photo.image.info().width, photo.image.info().height, photo.grid);
  const Encryptor encryptor(keys);
  return options["form"].as<std::string>() == "exact"
             ? hideExactly(encryptor, std::move(photo), region)
             : hideVeiled(encryptor, std::move(photo), region, source, options);
}

}  // namespace chaoscrypt::web
