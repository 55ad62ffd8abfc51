#include "core/placement.hpp"

#include <sstream>

#include "core/pixels.hpp"

namespace chaoscrypt::plugin {
namespace {

constexpr const char* kName = "gimp-layer";

/// Written so that no sum can overflow: the numbers come from a file.
bool liesInside(const Rect& rect, const ImageInfo& image) {
  return rect.x >= 0 && rect.y >= 0 && rect.width > 0 && rect.height > 0 &&
         rect.width <= image.width - rect.x && rect.height <= image.height - rect.y;
}

}  // namespace

void attachPlacement(const Source& source, Attachments& attachments) {
  const Picture& picture = source.picture;
  if (picture.curve == Curve::NonLinear && source.layer == picture.canvas && picture.name.empty()) return;
  std::string text = std::to_string(static_cast<int>(picture.curve)) + (source.layerHasAlpha ? " 1" : " 0");
  for (const Rect& rect : {within(source.layer, picture.bounds), within(picture.canvas, picture.bounds)}) {
    for (const int value : {rect.x, rect.y, rect.width, rect.height}) text += ' ' + std::to_string(value);
  }
  if (!picture.name.empty()) text += ' ' + picture.name;
  attachments[kName].assign(text.begin(), text.end());
}

void restorePlacement(Picture& picture, bool unpad) {
  const auto attachment = picture.description.extract(kName);
  if (attachment.empty()) return;
  std::istringstream text(std::string(ByteSpan(attachment.mapped()).text()));
  text.imbue(std::locale::classic());
  unsigned curve = 0;
  bool hadAlpha = false;
  Rect layer;
  Rect canvas;
  text >> curve >> hadAlpha;
  for (Rect* rect : {&layer, &canvas}) text >> rect->x >> rect->y >> rect->width >> rect->height;
  const ImageInfo info = picture.pixels.info();
  if (!text || curve > static_cast<unsigned>(Curve::Perceptual)) return;
  picture.curve = static_cast<Curve>(curve);
  std::getline(text.ignore(), picture.name, '\0');
  if (!unpad || layer == canvas || !liesInside(layer, info) || !liesInside(canvas, info)) return;

  const Rect frame = picture.bounds;
  if (picture.canvas == frame) picture.canvas = moved(canvas, frame.x, frame.y);
  const ConstImageView padded = picture.pixels.view();
  if (!isClearOutside(padded, layer)) return;
  picture.pixels = reframed(padded, layer, hadAlpha || !isOpaque(padded, layer));
  picture.bounds = moved(layer, frame.x, frame.y);
}

}  // namespace chaoscrypt::plugin
