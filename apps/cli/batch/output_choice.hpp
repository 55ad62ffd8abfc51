// Chooses an output's format and name.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "batch/job_list.hpp"
#include "chaoscrypt/cipher.hpp"
#include "imageio/decoder.hpp"
#include "imageio/image_writer.hpp"

namespace chaoscrypt::apps::cli {

struct Output {
  std::string path;
  imageio::OutputFormat format = imageio::OutputFormat::Png;
};

/// Picks the format and the name of an image that a job writes.
class OutputChoice {
 public:
  /// Reads --format. A decrypted picture is stored as the exact form is.
  explicit OutputChoice(const Arguments& arguments, Form form = Form::Exact);

  /// Refuses a name that could not do for any pixels, before work is spent on them.
  /// `jpegAdvice` is added to the refusal of JPEG.
  void checkName(const Job& job, const char* jpegAdvice = "") const;
  /// In a folder, the input's name is kept whole and gains an extension unless it has the right one: a.jpg
  /// and a.heic then never meet, even on different machines.
  Output choose(const Job& job, PixelFormat pixels, imageio::FileType source) const;
  /// Every path that choose() can give for a job.
  std::vector<std::string> possiblePaths(const Job& job) const;
  /// For 8-bit pixels that come from no image file.
  const char* usualExtension() const { return extensionFor(asked_.value_or(imageio::OutputFormat::Png)); }

 private:
  std::optional<imageio::OutputFormat> asked_;
  Form form_;
};

}  // namespace chaoscrypt::apps::cli
