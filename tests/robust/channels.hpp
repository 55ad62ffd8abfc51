#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "chaoscrypt/bytes.hpp"
#include "chaoscrypt/image.hpp"

/// What happens to a picture between its sender and its receiver. Every image here is 8-bit RGB.
namespace chaoscrypt::test {

enum class Jpeg : std::uint8_t {
  Baseline420,
  Baseline444,
  Progressive420,
  Stb,  ///< Another encoder. It subsamples up to quality 90.
};

struct Save {
  int quality;
  Jpeg kind = Jpeg::Baseline420;
};

Image readPng(const std::string& path);
Image readJpeg(const std::string& path);

/// The pixels after these saves, each into a JPEG file that has no metadata.
Image resaved(ConstImageView image, const std::vector<Save>& saves);

/// Over all samples of two images of one size.
double psnrOf(ConstImageView a, ConstImageView b);

}  // namespace chaoscrypt::test
