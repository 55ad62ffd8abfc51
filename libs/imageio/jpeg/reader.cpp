// Reads JPEG. libjpeg paints over damage and only warns, so each warning is judged by its code.
#include "imageio/decoder.hpp"
#include "imageio/jpeg/libjpeg.hpp"
#include "imageio/jpeg/plain.hpp"
#include "imageio/metadata/blocks.hpp"
#include "imageio/metadata/exif.hpp"

namespace chaoscrypt::imageio {
namespace {

using namespace std::string_view_literals;

constexpr const char* kSecondPicture = "a preview, gain map or other second picture";

class JpegDecoder {
 public:
  explicit JpegDecoder(const InputFile& file)
      : file_(file), bytes_(file.contents()), jpeg_([this](int code, bool fatal, const std::string& message) {
          fatal ? refuse(code, message) : judgeWarning(code, message);
        }) {}

  Description decode(const RowSink& sink) {
    readHeader();
    sink.admit(jpeg_.image_width, jpeg_.image_height);
    inScans_ = true;
    limitScans();
    jpeg_start_decompress(&jpeg_);
    readRows(sink);
    // Finishing frees the markers, of which some can follow the first scan.
    while (jpeg_input_complete(&jpeg_) == 0) jpeg_consume_input(&jpeg_);
    requireEnd();
    findGrid();
    readMetadata();
    return std::move(description_);
  }

  void readPlain(const PlainSink& sink) {
    readHeader();
    if (!isPlainKind(jpeg_) ||
        !sink.wants(static_cast<int>(jpeg_.image_width), static_cast<int>(jpeg_.image_height)))
      return;
    jpeg_start_decompress(&jpeg_);  // It checks the tables, and reads nothing of a single scan.
    const std::optional<PlainJpeg> plain = takeApart(jpeg_, bytes_);
    if (!plain) return;
    findGrid();
    readMetadata();
    sink.take(*plain, std::move(description_));
  }

 private:
  void readHeader() {
    jpeg_create_decompress(&jpeg_);
    jpeg_mem_src(&jpeg_, bytes_.data(), bytes_.size());
    jpeg_save_markers(&jpeg_, JPEG_COM, 0xffff);
    for (int n = 0; n < 16; ++n) jpeg_save_markers(&jpeg_, JPEG_APP0 + n, 0xffff);
    jpeg_read_header(&jpeg_, TRUE);
  }
  [[noreturn]] void refuse(int code, const std::string& message) const {
    if (ranOut_) refuseTruncated(file_);
    if (code == JERR_BAD_PRECISION || code == JERR_SOF_UNSUPPORTED || code == JERR_NOT_COMPILED ||
        code == JERR_FRACT_SAMPLE_NOTIMPL || code == JERR_CONVERSION_NOTIMPL || code == JERR_IMAGE_TOO_BIG) {
      refuseUnsupported(file_, "is a kind of JPEG that libjpeg cannot read (" + message + ")");
    }
    refuseCorrupt(file_, message);
  }

  void judgeWarning(int code, const std::string& message) {
    // Cameras and scanners cause these, with every pixel in its place.
    if (code == JWRN_ADOBE_XFORM || code == JWRN_JFIF_MAJOR || code == JWRN_NOT_SEQUENTIAL) return;
    if (code == JWRN_JPEG_EOF && inScans_ && !ranOut_) {
      ranOut_ = true;  // If a pixel needed what is missing, another warning follows.
    } else if (code == JWRN_BOGUS_ICC) {
      description_.leaveOut("a damaged colour profile");
    } else if (code == JWRN_EXTRANEOUS_DATA && !ranOut_) {
      constexpr int kPadding = 16;
      if (inScans_ && jpeg_.err->msg_parm.i[0] > kPadding)
        description_.leaveOut("picture data that no pixel uses, which can be a sign of damage");
    } else {
      refuse(code, message);
    }
  }

  /// Each scan of a few bytes can cost a pass over the whole picture.
  void limitScans() {
    progress_.progress_monitor = [](j_common_ptr state) {
      auto& jpeg = *static_cast<Libjpeg<jpeg_decompress_struct>*>(state->client_data);
      if (jpeg.input_scan_number > 1000) jpeg.judge(JERR_NOT_COMPILED, true, "it has more than 1000 scans");
    };
    jpeg_.progress = &progress_;
  }

  void readRows(const RowSink& sink) {
    const int channels = jpeg_.output_components;
    if (channels != 1 && channels != 3 && channels != 4)
      refuseUnsupported(file_, "its pixels are not gray, RGB or CMYK values");
    const ImageInfo info{static_cast<int>(jpeg_.output_width),
                         static_cast<int>(jpeg_.output_height),
                         {Sample::U8, channels == 4 ? Layout::Cmyk : static_cast<Layout>(channels)}};
    sink.start(info);
    Bytes row(info.rowBytes());
    for (int y = 0; y < info.height; ++y) {
      JSAMPROW samples = row.data();
      jpeg_read_scanlines(&jpeg_, &samples, 1);
      // Adobe stores inks inverted, and every writer follows.
      for (std::size_t i = 0; channels == 4 && i < row.size(); ++i) row[i] = ~row[i];
      sink.row(y, row.data());
    }
  }

  /// Whether the scans have given every bit of every coefficient.
  bool isRefined() const {
    for (int c = 0; c < jpeg_.num_components; ++c) {
      if (jpeg_.comp_info[c].quant_table == nullptr) return false;
      if (jpeg_.coef_bits != nullptr &&
          std::count(jpeg_.coef_bits[c], jpeg_.coef_bits[c] + DCTSIZE2, 0) < DCTSIZE2)
        return false;
    }
    return true;
  }

  /// Only the end marker may be missing. A download that broke off can be filled up with zeros, which decode,
  /// and arithmetic coding runs on without a warning.
  void requireEnd() const {
    if (!ranOut_) return;
    const bool zeros = bytes_.size() - ByteSpan(bytes_).text().find_last_not_of('\0') > 8;
    if (zeros || jpeg_.arith_code != 0 || !isRefined()) refuseTruncated(file_);
  }

  void findGrid() {
    const auto axis = [this](int most, int jpeg_component_info::*factor) {
      const bool subsampled =
          std::any_of(jpeg_.comp_info, jpeg_.comp_info + jpeg_.num_components,
                      [&](const jpeg_component_info& part) { return part.*factor < most; });
      const int cell = subsampled ? DCTSIZE * most : DCTSIZE;
      // Upsampling reaches one pixel. libjpeg smooths a picture that lacks its last scans over two more
      // blocks.
      return BlockGrid::Axis{cell, 0, (subsampled ? 1 : 0) + (isRefined() ? 0 : 2 * cell)};
    };
    description_.grid = {axis(jpeg_.max_h_samp_factor, &jpeg_component_info::h_samp_factor),
                         axis(jpeg_.max_v_samp_factor, &jpeg_component_info::v_samp_factor)};
  }

  void readMetadata() {
    Attachments& metadata = description_.metadata;
    for (jpeg_saved_marker_ptr marker = jpeg_.marker_list; marker != nullptr; marker = marker->next)
      readSegment(marker->marker, {marker->data, marker->data_length});
    JOCTET* profile = nullptr;
    unsigned size = 0;
    if (jpeg_read_icc_profile(&jpeg_, &profile, &size) != 0)
      setBlock(metadata, kIcc, {std::unique_ptr<JOCTET, void (*)(void*)>(profile, std::free).get(), size});
    if (jpeg_.density_unit == 1 || jpeg_.density_unit == 2)
      setResolution(metadata, jpeg_.X_density, jpeg_.Y_density, jpeg_.density_unit == 1 ? 0.0254 : 0.01);
    if (jpeg_.density_unit == 0 && jpeg_.X_density != jpeg_.Y_density)
      description_.leaveOut("a pixel aspect ratio");
    takeResolution(readTiffDirectory(exifOf(metadata)).fields, metadata);
    description_.orientation = exifOrientation(metadata);
    if (!ranOut_) readTrailer(ByteSpan(jpeg_.src->next_input_byte, jpeg_.src->bytes_in_buffer).text());
  }

  void readSegment(int marker, ByteSpan body) {
    constexpr std::string_view kXmpName = "http://ns.adobe.com/xap/1.0/\0"sv;
    constexpr std::string_view kResources = "Photoshop 3.0\0"sv;
    Attachments& metadata = description_.metadata;
    const int number = marker - JPEG_APP0;
    const auto is = [&](int n, std::string_view name) { return number == n && startsWith(body, name); };
    if (is(0, "JFIF\0"sv) || is(2, "ICC_PROFILE\0"sv) || is(14, "Adobe")) return;  // libjpeg reads these.
    if (is(1, "Exif\0"sv) && metadata.count(kExif) == 0)
      return setBlock(metadata, kExif, body.text().substr(std::min<std::size_t>(6, body.size)));
    if (is(1, kXmpName) && metadata.count(kXmp) == 0)
      return setBlock(metadata, kXmp, withoutPrefix(body, kXmpName));
    if (is(2, "MPF\0"sv)) return readPictureList(withoutPrefix(body, "MPF\0"sv));
    if (is(13, kResources)) {
      const ByteSpan part = metadata.count(kIptc) > 0 ? withoutPrefix(body, kResources) : body;
      metadata[kIptc].insert(metadata[kIptc].end(), part.begin(), part.end());
    } else if (marker == JPEG_COM) {
      if (!addText(metadata, "Comment", body.text())) description_.leaveOut("a comment that is not text");
    } else if (is(1, "http://ns.adobe.com/xmp/extension/\0"sv)) {
      description_.leaveOut("extended XMP");
    } else if (is(9, "chaoscrypt\0"sv)) {
      description_.leaveOut(kSealedOriginal);
    } else if (is(2, "urn:iso:std:iso:ts:21496")) {
      description_.leaveOut("a gain map");
    } else {
      description_.leaveOut("its writer's own data in APP" + std::to_string(number));
    }
  }

  /// A multi-picture list (CIPA DC-007) has 16 bytes for each. Class 2 is a frame of a stereo pair or
  /// panorama; the others are previews and gain maps, which nearly every phone adds.
  void readPictureList(ByteSpan list) {
    constexpr std::uint16_t kEntries = 0xb002;
    TiffDirectory directory = readTiffDirectory(list);
    const Bytes& entries = directory.fields[kEntries].value;
    for (std::size_t at = 16; at + 16 <= entries.size(); at += 16) {
      description_.leaveOut(entries[at + (directory.bigEndian ? 1 : 2)] == 2 ? kFurtherPictures
                                                                             : kSecondPicture);
    }
  }

  void readTrailer(std::string_view trailer) {
    if (trailer.find_first_not_of("\0\xff\r\n"sv) == std::string_view::npos) return;
    const std::size_t video = trailer.find("ftyp");
    const bool picture = trailer.substr(0, video).find("\xff\xd8\xff") != std::string_view::npos;
    if (picture) description_.leaveOut(kSecondPicture);
    if (video != std::string_view::npos) {
      description_.leaveOut("a video");
    } else if (!picture) {
      description_.leaveOut(std::to_string(trailer.size()) + " bytes after the picture");
    }
  }

  const InputFile& file_;
  Bytes bytes_;
  jpeg_progress_mgr progress_{};
  Libjpeg<jpeg_decompress_struct> jpeg_;
  Description description_;
  bool inScans_ = false;
  bool ranOut_ = false;
};

}  // namespace

Description decodeJpeg(const InputFile& file, const RowSink& sink) {
  return JpegDecoder(file).decode(sink);
}

void readPlainJpeg(const InputFile& file, const PlainSink& sink) {
  JpegDecoder(file).readPlain(sink);
}

}  // namespace chaoscrypt::imageio
