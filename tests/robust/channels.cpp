#include "channels.hpp"

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <stdexcept>

// After <cstdio>, which jpeglib.h needs and does not include.
#include <jpeglib.h>
#include <png.h>
#include <stb_image_write.h>

namespace chaoscrypt::test {
namespace {

constexpr PixelFormat kRgb{Sample::U8, Layout::Rgb};

Bytes encodeWithStb(ConstImageView image, int quality) {
  Bytes file;
  const auto append = [](void* context, void* data, int size) {
    const ByteSpan part(data, size);
    auto& bytes = *static_cast<Bytes*>(context);
    bytes.insert(bytes.end(), part.begin(), part.end());
  };
  stbi_write_jpg_to_func(append, &file, image.info.width, image.info.height, 3, image.data, quality);
  return file;
}

Bytes encodeWithLibjpeg(ConstImageView image, const Save& save) {
  jpeg_compress_struct jpeg{};
  jpeg_error_mgr errors{};
  jpeg.err = jpeg_std_error(&errors);
  jpeg_create_compress(&jpeg);
  unsigned char* memory = nullptr;
  unsigned long size = 0;
  jpeg_mem_dest(&jpeg, &memory, &size);
  jpeg.image_width = image.info.width;
  jpeg.image_height = image.info.height;
  jpeg.input_components = 3;
  jpeg.in_color_space = JCS_RGB;
  jpeg_set_defaults(&jpeg);
  jpeg_set_quality(&jpeg, save.quality, TRUE);
  jpeg.write_JFIF_header = FALSE;
  if (save.kind == Jpeg::Baseline444) jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = 1;
  if (save.kind == Jpeg::Progressive420) jpeg_simple_progression(&jpeg);
  jpeg_start_compress(&jpeg, TRUE);
  while (jpeg.next_scanline < jpeg.image_height) {
    auto* row = const_cast<JSAMPROW>(image.row(jpeg.next_scanline));
    jpeg_write_scanlines(&jpeg, &row, 1);
  }
  jpeg_finish_compress(&jpeg);
  jpeg_destroy_compress(&jpeg);
  Bytes file(memory, memory + size);
  std::free(memory);
  return file;
}

Image decodeJpeg(const Bytes& file) {
  jpeg_decompress_struct jpeg{};
  jpeg_error_mgr errors{};
  jpeg.err = jpeg_std_error(&errors);
  jpeg_create_decompress(&jpeg);
  jpeg_mem_src(&jpeg, file.data(), file.size());
  jpeg_read_header(&jpeg, TRUE);
  jpeg.out_color_space = JCS_RGB;
  jpeg_start_decompress(&jpeg);
  Image image({static_cast<int>(jpeg.output_width), static_cast<int>(jpeg.output_height), kRgb});
  while (jpeg.output_scanline < jpeg.output_height) {
    JSAMPROW row = image.view().row(jpeg.output_scanline);
    jpeg_read_scanlines(&jpeg, &row, 1);
  }
  jpeg_destroy_decompress(&jpeg);
  return image;
}

}  // namespace

Image readPng(const std::string& path) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  if (png_image_begin_read_from_file(&png, path.c_str()) == 0)
    throw std::runtime_error(path + ": " + png.message);
  png.format = PNG_FORMAT_RGB;
  Image image({static_cast<int>(png.width), static_cast<int>(png.height), kRgb});
  if (png_image_finish_read(&png, nullptr, image.view().data, 0, nullptr) == 0)
    throw std::runtime_error(path + ": " + png.message);
  return image;
}

Image readJpeg(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error(path + ": cannot be read");
  return decodeJpeg({std::istreambuf_iterator<char>(file), {}});
}

Image resaved(ConstImageView image, const std::vector<Save>& saves) {
  if (image.info.format != kRgb) throw std::runtime_error("JPEG is given " + image.info.name());
  Image result = Image::copyOf(image);
  for (const Save& save : saves) {
    result = decodeJpeg(save.kind == Jpeg::Stb ? encodeWithStb(result.view(), save.quality)
                                               : encodeWithLibjpeg(result.view(), save));
  }
  return result;
}

double psnrOf(ConstImageView a, ConstImageView b) {
  if (a.info != b.info) throw std::runtime_error(a.info.name() + " is compared with " + b.info.name());
  const std::size_t samples = a.info.rowBytes();
  double squares = 0;
  for (int y = 0; y < a.info.height; ++y) {
    for (std::size_t i = 0; i < samples; ++i) {
      const int difference = a.row(y)[i] - b.row(y)[i];
      squares += difference * difference;
    }
  }
  return 10 * std::log10(255.0 * 255.0 * static_cast<double>(samples) * a.info.height / squares);
}

}  // namespace chaoscrypt::test
