// Reads PBM, PGM and PPM, as text or bytes, and PFM. Values are scaled from the file's maximum to 255 or
// 65535, which merges none of them.
#include <algorithm>
#include <cctype>
#include <cstdio>
#include <cstring>

#include "imageio/big_endian.hpp"
#include "imageio/decoder.hpp"
#include "imageio/metadata/blocks.hpp"
#include "imageio/png/palette.hpp"

namespace chaoscrypt::imageio {
namespace {

class Scanner {
 public:
  explicit Scanner(const InputFile& file) : file_(file) {}

  std::uint64_t left() const { return file_.size() - offset_; }

  int peek() {
    if (left() == 0) return EOF;
    if (offset_ >= bufferOffset_ + buffer_.size()) {
      bufferOffset_ = offset_;
      buffer_ = file_.bytesAt(offset_, 1 << 16);
    }
    return buffer_[offset_ - bufferOffset_];
  }

  int take() {
    const int next = peek();
    if (next == EOF) refuseTruncated(file_);
    ++offset_;
    return next;
  }

  /// Passes over spaces and comments, and returns what follows.
  int peekPastSpace() {
    for (bool comment = false; peek() != EOF; ++offset_) {
      if (comment && comments.size() < kMetadataBytes) comments += static_cast<char>(peek());
      comment = peek() == '#' || (comment && peek() != '\n' && peek() != '\r');
      if (!comment && std::isspace(peek()) == 0) break;
    }
    return peek();
  }

  std::uint32_t number(int mostDigits = 10) {
    if (peekPastSpace() == EOF) refuseTruncated(file_);
    if (std::isdigit(peek()) == 0) refuseCorrupt(file_, "a number is missing");
    std::uint64_t value = 0;
    for (; mostDigits > 0 && std::isdigit(peek()) != 0; --mostDigits) value = value * 10 + (take() - '0');
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(value, UINT32_MAX));
  }

  void read(Bytes& bytes) {
    if (bytes.size() > left()) refuseTruncated(file_);
    file_.read(offset_, bytes.data(), bytes.size());
    offset_ += bytes.size();
  }

  std::string comments;  ///< Those passed so far.

 private:
  const InputFile& file_;
  std::uint64_t offset_ = 0;
  std::uint64_t bufferOffset_ = 0;
  Bytes buffer_;
};

class PnmDecoder {
 public:
  PnmDecoder(const InputFile& file, const RowSink& sink) : file_(file), sink_(sink), scanner_(file) {}

  Description decode() {
    readHeader();
    // As text, a sample takes at least one byte.
    const std::size_t storedBytes = kind_ == '4' ? (info_.width + 7) / 8
                                    : isText()   ? samples()
                                                 : info_.rowBytes();
    if (scanner_.left() / info_.height < storedBytes) refuseTruncated(file_);
    sink_.start(info_);
    Bytes stored(storedBytes);
    Bytes row(info_.rowBytes());
    for (int y = 0; y < info_.height; ++y) {
      if (!isText()) scanner_.read(stored);
      if (isFloat()) {
        for (std::size_t i = 0; !littleEndian_ && i < stored.size(); i += 4)
          std::reverse(&stored[i], &stored[i] + 4);
        sink_.row(info_.height - 1 - y, stored.data());
      } else if (!isText() && maximum_ == 255) {
        sink_.row(y, stored.data());
      } else {
        scale(stored, row);
        sink_.row(y, row.data());
      }
    }
    const int next = scanner_.peekPastSpace();
    if (next == 'P') refuseUnsupported(file_, "holds several images, and only the first would be kept");
    if (next != EOF) refuseCorrupt(file_, "it has more data than its size needs");
    Description description;
    if (maximum_ == 1) setPalette(description.metadata, 1, {}, {});
    if (!scanner_.comments.empty() && !addText(description.metadata, "Comment", scanner_.comments))
      description.leaveOut("a comment that is not text");
    return description;
  }

 private:
  bool isText() const { return kind_ <= '3'; }
  bool isFloat() const { return kind_ == 'f' || kind_ == 'F'; }
  bool isBitmap() const { return kind_ == '1' || kind_ == '4'; }
  std::size_t samples() const { return info_.width * info_.format.channels(); }

  void readHeader() {
    scanner_.take();
    kind_ = scanner_.take();
    const std::uint32_t width = scanner_.number();
    const std::uint32_t height = scanner_.number();
    sink_.admit(width, height);
    if (isFloat()) {
      littleEndian_ = scanner_.peekPastSpace() == '-';
      while (std::isspace(scanner_.peek()) == 0) scanner_.take();
    } else {
      maximum_ = isBitmap() ? 1 : scanner_.number();
      if (maximum_ == 0 || maximum_ > 0xffff)
        refuseCorrupt(file_, "its maximum value is not from 1 to 65535");
    }
    scanner_.take();
    const Sample sample = isFloat() ? Sample::F32 : maximum_ > 255 ? Sample::U16 : Sample::U8;
    const bool colour = kind_ == '3' || kind_ == '6' || kind_ == 'F';
    info_ = {
        static_cast<int>(width), static_cast<int>(height), {sample, colour ? Layout::Rgb : Layout::Gray}};
  }

  void scale(const Bytes& stored, Bytes& row) {
    const std::size_t size = info_.format.sampleBytes();
    const auto full = static_cast<std::uint32_t>(info_.format.fullScale());
    for (std::size_t i = 0, count = samples(); i < count; ++i) {
      std::uint32_t value = isText()     ? scanner_.number(isBitmap() ? 1 : 10)
                            : isBitmap() ? stored[i / 8] >> (7 - i % 8) & 1
                                         : loadBigEndian(&stored[i * size], size);
      if (value > maximum_) refuseCorrupt(file_, "a value is above its maximum");
      value = ((isBitmap() ? 1 - value : value) * full + maximum_ / 2) / maximum_;
      std::memcpy(&row[i * size], &value, size);
    }
  }

  const InputFile& file_;
  const RowSink& sink_;
  Scanner scanner_;
  int kind_ = 0;  // The character after "P".
  std::uint32_t maximum_ = 255;
  bool littleEndian_ = false;
  ImageInfo info_;
};

}  // namespace

bool isPnm(ByteSpan start) {
  return start.size > 2 && start.data[0] == 'P' &&
         std::string_view("123456fF").find(start.text()[1]) != std::string_view::npos &&
         std::isspace(start.data[2]) != 0;
}

Description decodePnm(const InputFile& file, const RowSink& sink) {
  return PnmDecoder(file, sink).decode();
}

}  // namespace chaoscrypt::imageio
