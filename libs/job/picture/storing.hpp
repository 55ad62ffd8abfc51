// How a cipher image of the exact or robust form goes into a file.
#pragma once

#include "chaoscrypt/encryptor.hpp"
#include "job/picture/formats.hpp"

namespace chaoscrypt::job {

struct Storing {
  OutputFormat format = OutputFormat::Png;
  std::string mark;
  int threads = 1;
  /// The JPEG that the image came from, and its pixels. What is unchanged is not compressed again.
  const InputFile* earlier = nullptr;
  ConstImageView earlierPixels{};
};

/// Writes it, and checks that the file opens with what `sealer` knows.
void store(Image cipher, const Sealer& sealer, const std::string& context, const Storing& storing,
           DraftFile& file);

}  // namespace chaoscrypt::job
