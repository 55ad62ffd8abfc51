// The contact sheet: pictures side by side, with their boxes numbered.
#pragma once

#include <string>
#include <vector>

#include "batch/job_list.hpp"
#include "detect/box_file.hpp"

namespace chaoscrypt::apps::cli {

struct Thumbnail {
  detect::BoxedPicture picture;
  Image bgr;            ///< Empty for a file that failed.
  std::string caption;  ///< What was found.
};

/// The files that --sheet names.
class Sheet {
 public:
  static constexpr std::size_t kPicturesPerPage = 20;

  /// Throws unless it is the name of a PNG.
  static void checkName(const std::string& path);

  /// The fewer the pictures, the larger each is shown. Throws for a name that cannot be written.
  Sheet(const Arguments& arguments, const std::vector<Job>& pictures);

  /// `hidden` is tinted, so that a face that it misses stands out. It may be empty.
  Thumbnail thumbnailOf(const std::string& path, ConstImageView picture, std::vector<detect::Box> boxes,
                        const Region& hidden) const;
  /// `page` counts from 0.
  void write(const std::vector<Thumbnail>& thumbnails, std::size_t page) const;
  std::size_t pages() const { return pages_; }
  std::string pathOf(std::size_t page) const;

 private:
  Image draw(const std::vector<Thumbnail>& thumbnails, std::size_t page) const;

  std::string path_;
  bool force_;
  std::size_t pages_;
  int columns_;
  int side_;  // Of the square that a thumbnail fits in.
};

}  // namespace chaoscrypt::apps::cli
