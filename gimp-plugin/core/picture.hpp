#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "chaoscrypt/envelope.hpp"
#include "chaoscrypt/image.hpp"
#include "chaoscrypt/region.hpp"
#include "imageio/decoder.hpp"
#include "job/picture/remembered.hpp"

namespace chaoscrypt::plugin {

/// How GIMP relates sample values to light.
enum class Curve : std::uint8_t { NonLinear, Linear, Perceptual };

/// One layer, with what GIMP needs to show it. Both rectangles are in the coordinates of the user's image.
struct Picture {
  Image pixels;
  Curve curve = Curve::NonLinear;
  Attachments description;  ///< The colour profile and the metadata.
  Rect bounds;              ///< Where the pixels lie.
  Rect canvas;
  std::string name{};  ///< The layer's, which can tell what it shows; or empty.
  bool lossy = false;  ///< It was decoded from a lossy file.
};

/// What is known of the file that an image was opened or decrypted from.
struct Origin {
  std::string path;               ///< Empty if there is none.
  std::string name;               ///< That path, or the name of a decrypted original.
  std::optional<InputFile> file;  ///< If it was needed, and the image still shows just that.
  imageio::FileType type = imageio::FileType::Png;
  bool gaveMetadata = false;
  bool sideways = false;   ///< The image lacks the turn that the file asks for.
  BlockGrid grid;          ///< As it lies in the image.
  bool predicted = false;  ///< These two are as in imageio::Description.
  std::vector<std::string> leftOut;
};

/// What is to be encrypted. A layer that is not the size of its canvas is padded, so that the pixels span
/// both.
struct Source {
  Picture picture;
  Rect layer;  ///< Before the padding, in the coordinates of the user's image.
  bool layerHasAlpha = false;
  std::optional<Region> selection;  ///< Of the pixels.
  job::Remembered remembered;       ///< Likewise.
  Origin origin;
};

/// Sentences for the user, about work that succeeded.
using Notices = std::vector<std::string>;

inline void append(Notices& notices, const Notices& more) {
  notices.insert(notices.end(), more.begin(), more.end());
}

inline std::string paragraphs(const Notices& notices) {
  std::string text;
  for (const std::string& notice : notices) text += (text.empty() ? "" : "\n") + notice;
  return text;
}

inline Rect moved(const Rect& rect, int dx, int dy) {
  return {rect.x + dx, rect.y + dy, rect.width, rect.height};
}

/// `rect`, measured from the corner of `frame`.
inline Rect within(const Rect& rect, const Rect& frame) {
  return moved(rect, -frame.x, -frame.y);
}

/// It has no size where the two do not meet.
inline Rect intersection(const Rect& a, const Rect& b) {
  const int x = std::max(a.x, b.x);
  const int y = std::max(a.y, b.y);
  const int width = std::min(a.x + a.width, b.x + b.width) - x;
  const int height = std::min(a.y + a.height, b.y + b.height) - y;
  return width > 0 && height > 0 ? Rect{x, y, width, height} : Rect{};
}

}  // namespace chaoscrypt::plugin
