// Reads one page of TIFF with libtiff, in the type that it is stored in.
#include <array>
#include <optional>

#include "chaoscrypt/limits.hpp"
#include "imageio/alpha.hpp"
#include "imageio/deflate.hpp"
#include "imageio/metadata/blocks.hpp"
#include "imageio/png/palette.hpp"
#include "imageio/tiff/libtiff.hpp"
#include "imageio/tiff/metadata.hpp"

namespace chaoscrypt::imageio {
namespace {

std::optional<Sample> sampleOf(int kind, int bits) {
  constexpr std::array kUnsigned{Sample::U8, Sample::U16, Sample::U32, Sample::U64};
  constexpr std::array kSigned{Sample::S8, Sample::S16, Sample::S32, Sample::S64};
  constexpr std::array kFloat{Sample::F16, Sample::F32, Sample::F64};
  if (bits == 0 || (bits & (bits - 1)) != 0 || bits > 64) return std::nullopt;
  const int size = __builtin_ctz(std::max(bits, 8) / 8);
  if (kind == SAMPLEFORMAT_UINT || kind == SAMPLEFORMAT_VOID) return kUnsigned.at(size);
  if (kind == SAMPLEFORMAT_INT && bits >= 8) return kSigned.at(size);
  if (kind == SAMPLEFORMAT_IEEEFP && bits >= 16) return kFloat.at(size - 1);
  return std::nullopt;
}

class TiffDecoder {
 public:
  TiffDecoder(const InputFile& file, const RowSink& sink, Decoding decoding)
      : file_(file), sink_(sink), decoding_(decoding), tiff_(file.descriptor(), "rm") {
    if (tiff_.get() == nullptr) refuse();
  }

  Description decode() {
    const bool smallerCopies = decoding_ == Decoding::Whole && requireOnePage();
    readFormat();
    if (decoding_ == Decoding::Whole) description_ = describeTiff(readTiffDirectory(file_), shown_.format);
    if (smallerCopies) description_.leaveOut("a thumbnail or other smaller copies");
    if (colours_ == PHOTOMETRIC_PALETTE) description_.leaveOut("a palette's indices");
    if (colours_ == PHOTOMETRIC_MINISWHITE && !inverts_) description_.leaveOut("a note that zero is white");
    if (bits_ < 8 && shown_.format == PixelFormat{}) setPalette(description_.metadata, bits_, {}, {});
    findGrid();
    sink_.start(shown_);
    colours_ == PHOTOMETRIC_YCBCR&& compression_ != COMPRESSION_JPEG ? readConverted() : readBlocks();
    return std::move(description_);
  }

 private:
  [[noreturn]] void refuse() const {
    requireNoShortage();
    refuseCorrupt(file_, tiff_.fault.empty() ? "its pixels do not decode" : tiff_.fault);
  }
  std::uint16_t field(std::uint32_t tag) const { return tiff_.field<std::uint16_t>(tag); }

  /// Returns whether there are further pictures that are marked as smaller copies of it.
  bool requireOnePage() {
    TIFF* const tiff = tiff_.get();
    const auto isCopy = [this] {
      return (tiff_.field<std::uint32_t>(TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE) != 0;
    };
    std::uint16_t count = 0;
    std::uint64_t* offsets = nullptr;
    TIFFGetField(tiff, TIFFTAG_SUBIFD, &count, &offsets);
    std::vector<std::uint64_t> children;
    std::copy_n(offsets, count, std::back_inserter(children));
    if (children.empty() && TIFFLastDirectory(tiff) != 0) return false;
    bool raw = !children.empty() && isCopy();
    int pages = 1;
    for (; TIFFLastDirectory(tiff) == 0; pages += isCopy() ? 0 : 1) {
      if (TIFFReadDirectory(tiff) == 0) refuse();
    }
    for (const std::uint64_t child : children)
      raw = raw || TIFFSetSubDirectory(tiff, child) == 0 || !isCopy();
    if (raw) refuseUnsupported(file_, "holds several images, as a raw file does, and only one would be kept");
    if (pages > 1)
      refuseUnsupported(file_, "has several pages, and only the first of its " + std::to_string(pages) +
                                   " pages would be kept");
    if (TIFFSetDirectory(tiff, 0) == 0) refuse();
    return true;
  }

  void readFormat() {
    const auto width = tiff_.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH);
    const auto height = tiff_.field<std::uint32_t>(TIFFTAG_IMAGELENGTH);
    sink_.admit(width, height);
    bits_ = field(TIFFTAG_BITSPERSAMPLE);
    colours_ = field(TIFFTAG_PHOTOMETRIC);
    compression_ = field(TIFFTAG_COMPRESSION);
    const int kind = field(TIFFTAG_SAMPLEFORMAT);
    const int channels = field(TIFFTAG_SAMPLESPERPIXEL);
    const std::optional<Sample> sample = sampleOf(kind, bits_);
    if (!sample) {
      refuseUnsupported(file_, "has " + std::to_string(bits_) +
                                   (kind == SAMPLEFORMAT_IEEEFP ? "-bit float"
                                    : kind > SAMPLEFORMAT_VOID  ? "-bit complex"
                                                                : "-bit") +
                                   " samples, which cannot be read exactly");
    }
    if (TIFFIsCODECConfigured(compression_) == 0)
      refuseUnsupported(file_, "this libtiff lacks its compression, number " + std::to_string(compression_));
    if (channels > 4)
      refuseUnsupported(file_, "has " + std::to_string(channels) + " channels, and up to 4 can be kept");
    const bool isUnsigned = kind == SAMPLEFORMAT_UINT || kind == SAMPLEFORMAT_VOID;
    const bool known = colours_ == PHOTOMETRIC_PALETTE     ? isUnsigned && bits_ <= 16 && channels <= 2
                       : colours_ == PHOTOMETRIC_SEPARATED ? channels == 4
                       : colours_ == PHOTOMETRIC_YCBCR     ? channels == 3 && bits_ == 8
                                                           : colours_ <= PHOTOMETRIC_RGB && channels > 0;
    if (!known || tiff_.field<std::uint32_t>(TIFFTAG_IMAGEDEPTH) > 1)
      refuseUnsupported(file_, "its pixels are not gray, RGB or CMYK values");
    stored_ = {*sample, colours_ == PHOTOMETRIC_SEPARATED ? Layout::Cmyk : static_cast<Layout>(channels)};
    shown_ = {static_cast<int>(width), static_cast<int>(height), stored_};
    inverts_ = colours_ == PHOTOMETRIC_MINISWHITE && isUnsigned;
    if (colours_ == PHOTOMETRIC_PALETTE) readPalette();
    if (colours_ == PHOTOMETRIC_YCBCR && compression_ == COMPRESSION_JPEG) {
      if (field(TIFFTAG_PLANARCONFIG) != PLANARCONFIG_CONTIG)
        refuseUnsupported(file_, "has YCbCr in separate planes");
      TIFFSetField(tiff_.get(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
    }
    std::uint16_t count = 0;
    std::uint16_t* extra = nullptr;
    TIFFGetField(tiff_.get(), TIFFTAG_EXTRASAMPLES, &count, &extra);
    premultiplied_ = stored_.hasAlpha() && count > 0 && extra[count - 1] == EXTRASAMPLE_ASSOCALPHA;
  }

  /// Its entries have 16 bits. Most hold 8 of them: repeated, shifted up, or as they are.
  void readPalette() {
    std::array<std::uint16_t*, 3> maps{};
    if (TIFFGetField(tiff_.get(), TIFFTAG_COLORMAP, &maps[0], &maps[1], &maps[2]) == 0)
      refuseCorrupt(file_, "it has no palette");
    for (std::size_t i = 0; i < std::size_t{3} << bits_; ++i) palette_.push_back(maps.at(i % 3)[i / 3]);
    const auto all = [this](auto test) { return std::all_of(palette_.begin(), palette_.end(), test); };
    const bool low = all([](int value) { return value < 256; });
    const bool narrow = low || all([](int value) { return value % 256 == 0 || value % 257 == 0; });
    for (std::uint16_t& value : palette_) value = low ? value * 257 : value;
    shown_.format = {narrow && bits_ <= 8 ? Sample::U8 : Sample::U16,
                     stored_.hasAlpha() ? Layout::Rgba : Layout::Rgb};
  }

  void findGrid() {
    std::uint16_t across = 1;
    std::uint16_t down = 1;
    if (colours_ == PHOTOMETRIC_YCBCR)
      TIFFGetFieldDefaulted(tiff_.get(), TIFFTAG_YCBCRSUBSAMPLING, &across, &down);
    const int block = compression_ == COMPRESSION_JPEG || compression_ == COMPRESSION_OJPEG ? 8 : 1;
    const auto axis = [&](int factor, std::uint32_t stripOrTile, int side) {
      const int cell = block * std::max(factor, 1);
      const int spread = block > 1 && factor > 1 ? 1 : 0;
      // Each strip starts its blocks afresh.
      return stripOrTile % cell == 0 || stripOrTile >= static_cast<std::uint32_t>(side)
                 ? BlockGrid::Axis{cell, 0, spread}
                 : BlockGrid::Axis{1, 0, cell + spread};
    };
    description_.grid = {axis(across, blockWidth(), shown_.width), axis(down, blockHeight(), shown_.height)};
    description_.predicted = compression_ == COMPRESSION_WEBP;
    if (description_.predicted) description_.grid = kWebpGrid;
  }

  bool isTiled() const { return TIFFIsTiled(tiff_.get()) != 0; }
  std::uint32_t blockWidth() const {
    return isTiled() ? tiff_.field<std::uint32_t>(TIFFTAG_TILEWIDTH) : shown_.width;
  }
  std::uint32_t blockHeight() const {
    return isTiled()
               ? tiff_.field<std::uint32_t>(TIFFTAG_TILELENGTH)
               : std::min<std::uint32_t>(shown_.height, tiff_.field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP));
  }

  /// Subsampled YCbCr, which libtiff converts only for a whole picture.
  void readConverted() {
    Image rgba({shown_.width, shown_.height, {Sample::U8, Layout::Rgba}});
    TIFFSetField(tiff_.get(), TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
    tiff_.fault.clear();
    if (TIFFReadRGBAImageOriented(tiff_.get(), shown_.width, shown_.height,
                                  reinterpret_cast<std::uint32_t*>(rgba.view().data), ORIENTATION_TOPLEFT,
                                  1) == 0 ||
        !tiff_.fault.empty()) {
      refuse();
    }
    const std::uint32_t blocks = isTiled() ? TIFFNumberOfTiles(tiff_.get()) : TIFFNumberOfStrips(tiff_.get());
    for (std::uint32_t i = 0; i < blocks; ++i) {
      if (!passesChecksum(i)) refuse();
    }
    for (int y = 0; y < shown_.height; ++y) {
      std::uint8_t* const row = rgba.view().row(y);
      for (std::size_t x = 1; x < static_cast<std::size_t>(shown_.width); ++x)
        std::memmove(row + 3 * x, row + 4 * x, 3);
      sink_.row(y, row);
    }
  }

  /// Strips or tiles, of whole pixels or of one channel each.
  void readBlocks() {
    const std::uint32_t width = blockWidth();
    const std::uint32_t height = blockHeight();
    sink_.admit(width, height);
    const std::size_t planes = field(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE ? stored_.channels() : 1;
    const std::size_t samples = stored_.channels() / planes;
    const std::uint64_t stride = (std::uint64_t{width} * samples * bits_ + 7) / 8;
    const bool asStored = !isTiled() && planes == 1 && bits_ >= 8;
    Bytes block(limits::inMemory(stride * height));
    Bytes band(asStored ? 0
                        : shown_.width * stored_.pixelBytes() * std::min<std::size_t>(height, shown_.height));
    for (std::uint32_t top = 0; top < static_cast<std::uint32_t>(shown_.height); top += height) {
      const auto rows = static_cast<int>(std::min(height, shown_.height - top));
      const ImageView pixels{{shown_.width, rows, stored_},
                             asStored ? block.data() : band.data(),
                             shown_.width * stored_.pixelBytes()};
      std::size_t goodRows = rows;
      for (std::uint32_t left = 0; left < static_cast<std::uint32_t>(shown_.width); left += width) {
        for (std::size_t plane = 0; plane < planes; ++plane) {
          const std::uint32_t number = isTiled() ? TIFFComputeTile(tiff_.get(), left, top, 0, plane)
                                                 : TIFFComputeStrip(tiff_.get(), top, plane);
          goodRows = std::min<std::size_t>(
              goodRows, readBlock(number, block.data(), isTiled() ? block.size() : stride * rows) / stride);
          for (int y = 0; !asStored && y < rows; ++y)
            place(&block[y * stride], std::min(width, shown_.width - left), samples,
                  pixels.at(left, y) + plane * stored_.sampleBytes());
        }
      }
      description_.doubt(shown_.width, static_cast<int>(top + goodRows), rows - static_cast<int>(goodRows));
      for (int y = 0; y < rows; ++y) sink_.row(static_cast<int>(top) + y, convert(pixels.row(y)));
    }
  }

  /// Spreads a block's row, of so many samples a pixel, over stored pixels. Fewer than 8 bits get a byte
  /// each.
  void place(const std::uint8_t* from, std::size_t pixels, std::size_t samples, std::uint8_t* to) const {
    const std::size_t step = stored_.pixelBytes();
    const std::size_t unit = samples * stored_.sampleBytes();
    if (bits_ >= 8 && unit == step) return static_cast<void>(std::memcpy(to, from, pixels * step));
    for (std::size_t x = 0, bit = 0; x < pixels; ++x, to += step) {
      if (bits_ >= 8) std::memcpy(to, from + x * unit, unit);
      for (std::size_t s = 0; bits_ < 8 && s < samples; ++s, bit += bits_)
        to[s] = from[bit / 8] >> (8 - bits_ - bit % 8) & ((1 << bits_) - 1);
    }
  }

  /// From stored pixels to those shown.
  const std::uint8_t* convert(std::uint8_t* row) {
    const std::size_t channels = stored_.channels();
    const std::size_t size = stored_.sampleBytes();
    const std::size_t count = shown_.width * channels;
    if (!palette_.empty()) {
      row = lookUp(row);
    } else if (bits_ < 8) {
      for (std::size_t i = 0; i < count; ++i) row[i] *= 255 / ((1 << bits_) - 1);
    }
    for (std::size_t i = 0; inverts_ && i < count; i += channels) {
      for (std::size_t b = i * size; b < (i + 1) * size; ++b) row[b] = ~row[b];
    }
    if (premultiplied_ && !unpremultiply(row, shown_))
      refuseUnsupported(file_, "has premultiplied alpha with values that no other format holds");
    return row;
  }

  std::uint8_t* lookUp(const std::uint8_t* indices) {
    looked_.resize(shown_.rowBytes());
    const std::size_t size = stored_.sampleBytes();
    const bool deep = shown_.format.sample == Sample::U16;
    std::uint8_t* out = looked_.data();
    const auto next = [&] {
      const std::size_t value = indices[0] | (size == 2 ? indices[1] << 8 : 0);
      indices += size;
      return value;
    };
    const auto put = [&](std::size_t value) {
      if (deep) *out++ = static_cast<std::uint8_t>(value);
      *out++ = static_cast<std::uint8_t>(value >> 8);
    };
    for (int x = 0; x < shown_.width; ++x) {
      const std::size_t index = next();
      for (std::size_t c = 0; c < 3; ++c) put(palette_[3 * index + c]);
      if (stored_.hasAlpha()) put(next() * 0xffff / ((1U << bits_) - 1));
    }
    return looked_.data();
  }

  bool isDeflated() const {
    return compression_ == COMPRESSION_ADOBE_DEFLATE || compression_ == COMPRESSION_DEFLATE;
  }

  Bytes rawBlock(std::uint32_t number) const {
    Bytes raw =
        file_.bytesAt(TIFFGetStrileOffset(tiff_.get(), number), TIFFGetStrileByteCount(tiff_.get(), number));
    if (field(TIFFTAG_FILLORDER) == FILLORDER_LSB2MSB)
      TIFFReverseBits(raw.data(), static_cast<tmsize_t>(raw.size()));
    return raw;
  }

  /// libtiff stops once it has its pixels, before their checksum.
  bool passesChecksum(std::uint32_t number) {
    if (!isDeflated() ||
        passesAdler(rawBlock(number), isTiled() ? TIFFTileSize64(tiff_.get()) : TIFFStripSize64(tiff_.get())))
      return true;
    tiff_.fault = "its pixels fail their checksum";
    return false;
  }

  bool decodeBlock(std::uint32_t number, std::uint8_t* bytes, std::size_t size) {
    tiff_.fault.clear();
    const auto wanted = static_cast<tmsize_t>(size);
    return (isTiled() ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(tiff_.get(), number, bytes, wanted) ==
               wanted &&
           tiff_.fault.empty();
  }

  /// Returns how many of its first bytes are right. Only salvage gives fewer than all.
  std::size_t readBlock(std::uint32_t number, std::uint8_t* bytes, std::size_t size) {
    bool sound = decodeBlock(number, bytes, size) && passesChecksum(number);
    if (sound && std::exchange(tiff_.oddlyWritten, false)) {
      // Such a block can be smaller than it should be. What the codec leaves unwritten differs the second
      // time.
      Bytes again(size);
      std::transform(bytes, bytes + size, again.begin(), [](std::uint8_t byte) { return ~byte; });
      sound = decodeBlock(number, again.data(), size) && std::equal(again.begin(), again.end(), bytes);
    }
    if (sound) return size;
    if (decoding_ != Decoding::Salvage) refuse();
    requireNoShortage();
    return salvageBlock(number, bytes, size);
  }

  /// Makes a sound block of what is left, so that libtiff still undoes the predictor and the byte order.
  std::size_t salvageBlock(std::uint32_t number, std::uint8_t* bytes, std::size_t size) {
    if (!isDeflated() && compression_ != COMPRESSION_NONE) return 0;
    Bytes raw = rawBlock(number);
    // What comes before a cut is right. A damaged offset can look like one, but then does not follow its
    // neighbour.
    const auto endOf = [this](std::uint32_t block) {
      return TIFFGetStrileOffset(tiff_.get(), block) + TIFFGetStrileByteCount(tiff_.get(), block);
    };
    const bool cut = endOf(number) > file_.size() &&
                     (number == 0 || endOf(number - 1) == TIFFGetStrileOffset(tiff_.get(), number));
    std::size_t got = raw.size();
    if (isDeflated()) {
      const ByteSpan data = ByteSpan(raw).text().substr(std::min(raw.size(), ZlibFrame::start().size()));
      Bytes inflated(size);
      got = inflateWhatIsLeft(data, inflated.data(), size);
      if (!cut) restoreStoredEnd(data, inflated.data(), size);
      raw = deflateBlock(inflated, 0);
    }
    raw.resize(std::max(raw.size(), size));
    const int read =
        TIFFReadFromUserBuffer(tiff_.get(), number, raw.data(), static_cast<tmsize_t>(raw.size()), bytes,
                               static_cast<tmsize_t>(size));
    return read != 0 && cut ? std::min(got, size) : 0;
  }

  const InputFile& file_;
  const RowSink& sink_;
  Decoding decoding_;
  Libtiff tiff_;
  Description description_;
  int bits_ = 0;
  int colours_ = 0;
  std::uint16_t compression_ = 0;
  PixelFormat stored_;
  ImageInfo shown_;
  bool inverts_ = false;
  bool premultiplied_ = false;
  std::vector<std::uint16_t> palette_;
  Bytes looked_;
};

}  // namespace

Description decodeTiff(const InputFile& file, const RowSink& sink, Decoding decoding) {
  return TiffDecoder(file, sink, decoding).decode();
}

}  // namespace chaoscrypt::imageio
