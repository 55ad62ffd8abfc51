#include "imageio/metadata/tiff_directory.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <functional>

#include "imageio/metadata/blocks.hpp"

namespace chaoscrypt::imageio {
namespace {

constexpr std::uint16_t kExifPointer = 34665;
constexpr std::uint16_t kGpsPointer = 34853;
constexpr std::uint16_t kInteroperabilityPointer = 40965;

struct TypeSize {
  std::size_t value;
  std::size_t word;  ///< What byte order applies to: half of a rational.
};

/// Zero for an unknown type.
TypeSize sizeOf(TiffType type) {
  constexpr std::array<std::size_t, 19> kBytes{0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4, 0, 0, 8, 8, 8};
  const auto code = static_cast<std::size_t>(type);
  const std::size_t bytes = code < kBytes.size() ? kBytes.at(code) : 0;
  return {bytes, code == 5 || code == 10 ? 4 : bytes};
}

void append(Bytes& bytes, std::uint64_t number, std::size_t size) {
  for (std::size_t i = 0; i < size; ++i) bytes.push_back(static_cast<std::uint8_t>(number >> (8 * i)));
}

/// Up to `count` bytes at `offset`.
using ReadAt = std::function<Bytes(std::uint64_t offset, std::uint64_t count)>;

class Parser {
 public:
  explicit Parser(const ReadAt& readAt) : readAt_(readAt) {}

  TiffDirectory parse() {
    const Bytes header = readAt_(0, 16);
    bigEndian_ = startsWith(header, "MM");
    if (header.size() < 16 || (!bigEndian_ && !startsWith(header, "II"))) return {};
    word_ = number(&header[2], 2) == 43 ? 8 : 4;
    TiffDirectory directory;
    directory.bigEndian = bigEndian_;
    directory.fields = fieldsAt(number(&header[word_], word_));
    directory.nextPointer = end_;
    if (const Bytes next = readAt_(end_, word_); end_ > 0 && next.size() == word_)
      directory.next = fieldsAt(number(next.data(), word_));
    directory.exif = child(directory.fields, kExifPointer);
    directory.gps = child(directory.fields, kGpsPointer);
    directory.exif.erase(kInteroperabilityPointer);
    return directory;
  }

 private:
  std::uint64_t number(const std::uint8_t* bytes, std::size_t size) const {
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < size; ++i) value = value << 8 | bytes[bigEndian_ ? i : size - 1 - i];
    return value;
  }

  TiffFields child(TiffFields& parent, std::uint16_t pointer) {
    const auto field = parent.extract(pointer);
    return field ? fieldsAt(field.mapped().number()) : TiffFields();
  }

  TiffFields fieldsAt(std::uint64_t offset) {
    const std::size_t countBytes = word_ == 8 ? 8 : 2;
    const std::size_t entryBytes = 4 + 2 * word_;
    const Bytes count = readAt_(offset, countBytes);
    if (offset == 0 || count.size() != countBytes) return {};
    offset += countBytes;
    const Bytes entries =
        readAt_(offset, std::min<std::uint64_t>(number(count.data(), countBytes), 0xffff) * entryBytes);
    end_ = offset + entries.size();
    TiffFields fields;
    for (std::size_t at = 0; at + entryBytes <= entries.size(); at += entryBytes) {
      TiffField field = fieldOf(&entries[at], offset + at);
      if (!field.value.empty()) fields.emplace(number(&entries[at], 2), std::move(field));
    }
    return fields;
  }

  TiffField fieldOf(const std::uint8_t* entry, std::uint64_t position) {
    TiffField field;
    field.type = static_cast<TiffType>(number(entry + 2, 2));
    const TypeSize size = sizeOf(field.type);
    const std::uint64_t count = number(entry + 4, word_);
    if (size.value == 0 || count > budget_ / size.value) return {};
    const std::uint64_t bytes = count * size.value;
    field.position = bytes <= word_ ? position + 4 + word_ : number(entry + 4 + word_, word_);
    field.value = readAt_(field.position, bytes);
    budget_ -= field.value.size();
    if (field.value.size() != bytes) return {};
    for (std::size_t at = 0; bigEndian_ && at < bytes; at += size.word)
      std::reverse(field.value.data() + at, field.value.data() + at + size.word);
    return field;
  }

  const ReadAt& readAt_;
  bool bigEndian_ = false;
  std::uint64_t end_ = 0;                  // Of the entries that were read last.
  std::size_t word_ = 4;                   // The bytes of an offset.
  std::uint64_t budget_ = kMetadataBytes;  // Every field can point at the same bytes.
};

}  // namespace

Bytes encodeTiffFields(const TiffFields& fields, std::uint64_t offset, bool big) {
  const std::size_t word = big ? 8 : 4;
  Bytes table;
  Bytes values;
  append(table, fields.size(), big ? 8 : 2);
  const std::uint64_t valuesOffset = offset + table.size() + fields.size() * (4 + 2 * word) + word;
  for (const auto& [tag, field] : fields) {
    append(table, tag, 2);
    append(table, static_cast<std::uint16_t>(field.type), 2);
    append(table, field.count(), word);
    if (field.value.size() <= word) {
      table.insert(table.end(), field.value.begin(), field.value.end());
      append(table, 0, word - field.value.size());
    } else {
      append(table, valuesOffset + values.size(), word);
      values.insert(values.end(), field.value.begin(), field.value.end());
      append(values, 0, values.size() % 2);
    }
  }
  append(table, 0, word);
  table.insert(table.end(), values.begin(), values.end());
  return table;
}

TiffField TiffField::of(TiffType type, const std::vector<std::uint64_t>& numbers) {
  TiffField field;
  field.type = type;
  for (const std::uint64_t number : numbers) append(field.value, number, sizeOf(type).word);
  return field;
}

std::uint64_t TiffField::number() const {
  std::uint64_t first = 0;
  if (!value.empty()) std::memcpy(&first, value.data(), std::min(value.size(), sizeOf(type).word));
  return first;
}

std::vector<std::uint64_t> TiffField::numbers() const {
  const std::size_t word = sizeOf(type).word;
  std::vector<std::uint64_t> all(word > 0 ? value.size() / word : 0);
  for (std::size_t i = 0; i < all.size(); ++i) std::memcpy(&all[i], &value[i * word], word);
  return all;
}

std::uint32_t TiffField::count() const {
  return static_cast<std::uint32_t>(value.size() / std::max<std::size_t>(sizeOf(type).value, 1));
}

TiffDirectory readTiffDirectory(const InputFile& file) {
  return Parser([&file](std::uint64_t offset, std::uint64_t count) { return file.bytesAt(offset, count); })
      .parse();
}

TiffDirectory readTiffDirectory(ByteSpan data) {
  return Parser([data](std::uint64_t offset, std::uint64_t count) {
           if (offset >= data.size) return Bytes();
           return Bytes(data.data + offset,
                        data.data + offset + std::min<std::uint64_t>(count, data.size - offset));
         })
      .parse();
}

Bytes encodeTiffBlock(const TiffDirectory& directory) {
  Bytes block{'I', 'I', 42, 0, 8, 0, 0, 0};
  const std::array children{std::pair{kExifPointer, &directory.exif}, std::pair{kGpsPointer, &directory.gps}};
  TiffFields fields = directory.fields;
  // The pointers' values do not change the size, which their values depend on.
  for (const auto& [pointer, child] : children) {
    if (!child->empty()) fields[pointer] = TiffField::of(TiffType::Long, {0});
  }
  block.resize(8 + encodeTiffFields(fields, 8, false).size());
  for (const auto& [pointer, child] : children) {
    if (child->empty()) continue;
    fields[pointer] = TiffField::of(TiffType::Long, {block.size()});
    const Bytes encoded = encodeTiffFields(*child, block.size(), false);
    block.insert(block.end(), encoded.begin(), encoded.end());
  }
  const Bytes first = encodeTiffFields(fields, 8, false);
  std::copy(first.begin(), first.end(), block.begin() + 8);
  return block;
}

}  // namespace chaoscrypt::imageio
