// A YOLO model, looking at parts of a picture.
#pragma once

#include "detect/networks/layout.hpp"
#include "detect/networks/sighting.hpp"
#include "files/input_file.hpp"

namespace chaoscrypt::detect::networks {

class ObjectNetwork {
 public:
  explicit ObjectNetwork(const std::string& path)
      : session_(openSession(path)), layout_(*session_, inputName(path)) {}

  const OutputLayout& layout() const { return layout_; }

  /// The things of these classes in a rectangle of an 8-bit BGR picture, each of them many times.
  std::vector<Sighting> look(ConstImageView bgr, const Rect& rect, const std::vector<std::size_t>& kinds,
                             double threshold, std::optional<Colours> colours = std::nullopt) const;

 private:
  std::unique_ptr<Session> session_;
  OutputLayout layout_;
};

}  // namespace chaoscrypt::detect::networks
