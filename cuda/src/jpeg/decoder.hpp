// Decodes one JPEG at a time. nvJPEG would not tell of damage, and follows every code on the host first,
// which takes longer than all else that the host does with a picture.
#pragma once

#include "jpeg/scan.hpp"
#include "jpeg/station.hpp"

namespace chaoscrypt::cuda::jpeg {

class Decoder : public Station {
 public:
  /// A file's chunks, and the offsets of all that it takes in device memory. What is sent comes first.
  struct Plan {
    explicit Plan(const imageio::PlainJpeg& jpeg);

    Tables tables;
    std::vector<Chunk> chunks;
    struct {
      std::size_t tables, chunks, words, entries, exits, tallies, before, unsound, coefficients, planes, end;
    } at{};
  };

  explicit Decoder(std::size_t bytes) : memory_(allocateDevice(bytes)) {}

  /// Into 8-bit RGB of the turned size, and waits. Returns whether the data has proved sound.
  bool decode(const imageio::PlainJpeg& jpeg, const Plan& plan, Turn turn, ImageView upright);

 private:
  template <class Element>
  Element* at(std::size_t offset) const {
    return reinterpret_cast<Element*>(memory_.get() + offset);
  }
  void fill(std::size_t first, std::size_t end, int byte) const;

  Memory memory_;
};

}  // namespace chaoscrypt::cuda::jpeg
