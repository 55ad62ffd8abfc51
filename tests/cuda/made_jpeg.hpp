// JPEG files of each kind that a GPU may be given.
#pragma once

#include "imageio/image_reader.hpp"
#include "imageio/jpeg/encoder.hpp"
#include "imageio/scaling.hpp"

namespace chaoscrypt::test {

/// The astronaut, stretched.
inline Image photoOf(int width, int height) {
  static const Image whole = imageio::readPicture(InputFile("test_data/astronaut.png")).image;
  Image photo({width, height, whole.info().format});
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      std::copy_n(whole.view().at(x * whole.info().width / width, y * whole.info().height / height), 3,
                  photo.view().at(x, y));
    }
  }
  return photo;
}

struct JpegKind {
  int across = 2;
  int down = 2;
  unsigned restartUnits = 0;
  int orientation = 1;
  int quality = 92;
  bool ownCodes = false;
  bool progressive = false;
  Bytes profile{};
};

inline Bytes jpegOf(ConstImageView image, const JpegKind& kind = {}) {
  imageio::JpegEncoder jpeg("made.jpg", image.info, kind.quality);
  jpeg.comp_info[0].h_samp_factor = kind.across;
  jpeg.comp_info[0].v_samp_factor = kind.down;
  jpeg.restart_interval = kind.restartUnits;
  jpeg.optimize_coding = kind.ownCodes ? TRUE : FALSE;
  if (kind.progressive) jpeg_simple_progression(&jpeg);
  jpeg_start_compress(&jpeg, TRUE);
  const auto turn = static_cast<std::uint8_t>(kind.orientation);
  jpeg.writeSegment(
      JPEG_APP0 + 1, std::string_view("Exif\0\0", 6),
      Bytes{'I', 'I', 42, 0, 8, 0, 0, 0, 1, 0, 0x12, 1, 3, 0, 1, 0, 0, 0, turn, 0, 0, 0, 0, 0, 0, 0});
  if (!kind.profile.empty()) jpeg_write_icc_profile(&jpeg, kind.profile.data(), kind.profile.size());
  jpeg.writeRows(image);
  const ByteSpan file = jpeg.finish();
  return {file.begin(), file.end()};
}

/// Every sampling, with and without restart markers.
inline std::vector<JpegKind> plainKinds() {
  return {
      {2, 2}, {1, 1}, {2, 1}, {1, 2}, {2, 2, 3}, {1, 1, 1}, {2, 2, 0, 1, 100, true}, {2, 1, 7, 1, 20, true}};
}

inline InputFile fileOf(ByteSpan bytes) {
  DraftFile file("made.jpg");
  file.write(bytes);
  return file.readBack();
}

/// The largest difference of a sample, or 256 for two sizes.
inline int distance(ConstImageView a, ConstImageView b) {
  if (a.info != b.info) return 256;
  int most = 0;
  for (int y = 0; y < a.info.height; ++y) {
    for (std::size_t i = 0; i < a.info.rowBytes(); ++i)
      most = std::max(most, std::abs(a.row(y)[i] - b.row(y)[i]));
  }
  return most;
}

}  // namespace chaoscrypt::test
