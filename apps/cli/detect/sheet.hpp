// The contact sheet: pictures side by side, with their boxes numbered.
#pragma once

#include <string>
#include <vector>

#include "chaoscrypt/image.hpp"
#include "detect/box_file.hpp"

namespace chaoscrypt::apps::cli {

struct Thumbnail {
  detect::BoxedPicture picture;
  Image bgr;            ///< Empty for a file that failed.
  std::string caption;  ///< What was found.
};

class SheetLayout {
 public:
  static constexpr std::size_t kPicturesPerPage = 20;

  /// The fewer the pictures, the larger each is shown.
  explicit SheetLayout(std::size_t pictures);

  Image thumbnailOf(ConstImageView picture) const;
  /// As 8-bit RGB. `page` counts from 0.
  Image draw(const std::vector<Thumbnail>& thumbnails, std::size_t page) const;
  std::size_t pages() const { return pages_; }

 private:
  std::size_t pages_;
  int columns_;
  int side_;  // Of the square that a thumbnail fits in.
};

}  // namespace chaoscrypt::apps::cli
