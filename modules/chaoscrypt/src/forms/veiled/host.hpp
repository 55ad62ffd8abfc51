// The JPEG or PNG file that a sealed part lies in, as a list of its segments or chunks.
#pragma once

#include <optional>
#include <vector>

#include "chaoscrypt/bytes.hpp"
#include "crypto/primitives.hpp"

namespace chaoscrypt::veiled {

struct Part {
  enum class Role : std::uint8_t {
    Shown,  ///< It decides the pixels.
    Other,
    Trace,
    Piece,  ///< Of the sealed part.
  };
  Role role;
  ByteSpan whole;
  ByteSpan content;  ///< What the digest takes of a Shown part; a Piece's index and bytes.
};

struct Host;

/// What the two formats do differently.
struct HostFormat {
  std::string_view magic;
  void (*split)(ByteSpan file, Host& host);
  void (*appendTraces)(Bytes& file);
  /// `content` is a Piece's.
  void (*appendPiece)(Bytes& file, ByteSpan content);
  std::size_t pieceBytes;  ///< The most content.
  /// Repairs what the format's own checksums can.
  void (*mend)(Bytes& file);
};
extern const HostFormat kJpeg;
extern const HostFormat kPng;

inline constexpr std::string_view kTraceText = "chaoscrypt veiled picture";

struct Host {
  /// None for a file of another format. A damaged one gives the parts that can be told apart.
  static std::optional<Host> split(ByteSpan file);

  bool has(Part::Role role) const;
  crypto::Digest digestOfShown() const;
  /// Throws Damaged unless the pieces are numbered from 0 on.
  Bytes joinPieces() const;
  /// The complete file with traces, and with this sealed part, which may be none, in place of its own.
  Bytes with(ByteSpan sealedPart) const;

  const HostFormat* format = nullptr;
  std::vector<Part> parts;   ///< Together they are the file.
  std::size_t tracesAt = 0;  ///< The parts in front of which those go.
  std::size_t piecesAt = 0;
  bool complete = false;  ///< It has picture data, and its end.
};

inline std::uint32_t bigEndian(std::string_view bytes) {
  std::uint32_t value = 0;
  for (const char byte : bytes) value = value << 8 | static_cast<std::uint8_t>(byte);
  return value;
}

inline void appendBigEndian(Bytes& file, std::size_t value, int bytes) {
  while (bytes-- > 0) file.push_back(static_cast<std::uint8_t>(value >> 8 * bytes));
}

inline void append(Bytes& file, ByteSpan bytes) {
  file.insert(file.end(), bytes.begin(), bytes.end());
}

}  // namespace chaoscrypt::veiled
