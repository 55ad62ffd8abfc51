#include "formats/vips_reader.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <shared_mutex>

#include "formats/metadata.hpp"
#include "formats/vips_library.hpp"

namespace chaoscrypt::cli {
namespace {

constexpr std::array<std::pair<VipsBandFormat, Sample>, 8> kSamples{{{VIPS_FORMAT_UCHAR, Sample::U8},
                                                                     {VIPS_FORMAT_CHAR, Sample::S8},
                                                                     {VIPS_FORMAT_USHORT, Sample::U16},
                                                                     {VIPS_FORMAT_SHORT, Sample::S16},
                                                                     {VIPS_FORMAT_UINT, Sample::U32},
                                                                     {VIPS_FORMAT_INT, Sample::S32},
                                                                     {VIPS_FORMAT_FLOAT, Sample::F32},
                                                                     {VIPS_FORMAT_DOUBLE, Sample::F64}}};

const char* loaderFor(FileType type) {
  switch (type) {
    case FileType::Jpeg:
      return "jpegload_source";
    case FileType::Tiff:
      return "tiffload_source";
    case FileType::WebP:
      return "webpload_source";
    case FileType::Gif:
      return "gifload_source";
    case FileType::Heif:
      return "heifload_source";
    default:
      return "magickload_buffer";
  }
}

PixelFormat formatOf(const InputFile& file, VipsImage* image) {
  const VipsInterpretation space = image->Type;
  const auto* const sample = std::find_if(kSamples.begin(), kSamples.end(),
                                          [&](const auto& pair) { return pair.first == image->BandFmt; });
  if (image->Coding != VIPS_CODING_NONE || sample == kSamples.end() || space == VIPS_INTERPRETATION_LAB ||
      space == VIPS_INTERPRETATION_LABS || space == VIPS_INTERPRETATION_XYZ) {
    refuseUnsupported(file, "its pixels are not gray, RGB or CMYK values");
  }
  const bool cmyk = space == VIPS_INTERPRETATION_CMYK;
  if (image->Bands > 4 || (cmyk && image->Bands != 4))
    refuseUnsupported(file, "has " + std::to_string(image->Bands) + " channels, and up to 4 can be kept");
  return {sample->second, cmyk ? Layout::Cmyk : static_cast<Layout>(image->Bands)};
}

void describe(VipsImage* image, Description& description) {
  for (const auto& [name, field] :
       {std::pair{kIcc, VIPS_META_ICC_NAME}, std::pair{kExif, VIPS_META_EXIF_NAME},
        std::pair{kXmp, VIPS_META_XMP_NAME}, std::pair{kIptc, VIPS_META_IPTC_NAME}}) {
    const void* data = nullptr;
    std::size_t size = 0;
    if (vips_image_get_typeof(image, field) != 0 && vips_image_get_blob(image, field, &data, &size) == 0)
      setBlock(description.metadata, name, {data, size});
  }
  if (vips_image_get_typeof(image, VIPS_META_RESOLUTION_UNIT) != 0 && image->Xres > 0 && image->Yres > 0) {
    const auto perMetre = [](double perMillimetre) {
      return static_cast<std::uint32_t>(std::lround(std::min(perMillimetre, 1e6) * 1000));
    };
    setResolution(description.metadata, {perMetre(image->Xres), perMetre(image->Yres)});
  }
  description.orientation = vips_image_get_orientation(image);
}

class Attempt {
 public:
  Attempt(const InputFile& file, FileType type, const RowSink& sink)
      : file_(file), type_(type), sink_(sink) {}

  /// False if libvips failed.
  bool run(VipsFailOn strictness, Description& description) {
    const VipsPointer<VipsImage> image = open(strictness);
    if (!image) return false;
    if (const int pages = vips_image_get_n_pages(image.get()) - description.thumbnails; pages > 1) {
      const bool animated = type_ == FileType::WebP || type_ == FileType::Gif;
      refuseUnsupported(file_, (animated ? "is animated, with " : "has ") + std::to_string(pages) +
                                   (animated ? " frames" : " pages") + ", and only the first would be kept");
    }
    sink_.admit(image->Xsize, image->Ysize);
    sink_.start({image->Xsize, image->Ysize, formatOf(file_, image.get())});
    describe(image.get(), description);

    constexpr int kRows = 16;
    const VipsPointer<VipsRegion> region(vips_region_new(image.get()));
    for (int top = 0; top < image->Ysize; top += kRows) {
      const VipsRect strip{0, top, image->Xsize, std::min(kRows, image->Ysize - top)};
      if (!region || vips_region_prepare(region.get(), &strip) != 0) return false;
      for (int y = top; y < top + strip.height; ++y) sink_.row(y, VIPS_REGION_ADDR(region.get(), 0, y));
    }
    return true;
  }

 private:
  /// By descriptor, since libvips reads options from the end of a name; and never by way of a temporary file,
  /// which would put clear pixels on a disk.
  VipsPointer<VipsImage> open(VipsFailOn strictness) {
    VipsImage* image = nullptr;
    if (type_ == FileType::Bmp) {
      contents_ = file_.bytesAt(0, file_.size());
      vips_magickload_buffer(contents_.data(), contents_.size(), &image, "memory", TRUE, "fail_on",
                             strictness, nullptr);
    } else if (lseek(file_.descriptor(), 0, SEEK_SET) == 0) {
      const VipsPointer<VipsSource> source(vips_source_new_from_descriptor(file_.descriptor()));
      if (!source) return nullptr;
      vips_call(loaderFor(type_), source.get(), &image, "access", VIPS_ACCESS_SEQUENTIAL, "disc", FALSE,
                "fail_on", strictness, nullptr);
    }
    return VipsPointer<VipsImage>(image);
  }

  const InputFile& file_;
  FileType type_;
  const RowSink& sink_;
  Bytes contents_;
};

/// Warnings that cameras and scanners commonly cause, with every pixel in its place.
bool isHarmless(const std::string& warning) {
  constexpr std::array kHarmless{"Invalid SOS parameters", "extraneous bytes before marker",
                                 "unknown JFIF revision", "Unknown Adobe color transform",
                                 "Unknown field with tag"};
  return std::any_of(kHarmless.begin(), kHarmless.end(),
                     [&](const char* text) { return warning.find(text) != std::string::npos; });
}

}  // namespace

void decodeWithVips(const InputFile& file, FileType type, const RowSink& sink, Description& description) {
  startVips();
  if (vips_type_find("VipsOperation", loaderFor(type)) == 0)
    refuseUnsupported(file,
                      std::string("this build of libvips cannot read it, for lack of ") + loaderFor(type));

  Attempt attempt(file, type, sink);
  static std::shared_mutex errorText;
  if (const std::shared_lock lock(errorText); attempt.run(VIPS_FAIL_ON_WARNING, description)) return;
  // Once more, alone, so that the error is this file's.
  const std::unique_lock lock(errorText);
  vips_error_clear();
  if (attempt.run(VIPS_FAIL_ON_WARNING, description)) return;
  std::string cause = takeVipsError();
  if (cause.empty() || isHarmless(cause)) {
    if (attempt.run(VIPS_FAIL_ON_ERROR, description)) return;
    cause = takeVipsError();
  }
  if (cause.find("upport") != std::string::npos || cause.find("limit") != std::string::npos)
    refuseUnsupported(file, "cannot be read (" + cause + ")");
  refuseCorrupt(file, cause);
}

}  // namespace chaoscrypt::cli
