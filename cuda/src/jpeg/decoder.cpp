#include "jpeg/decoder.hpp"

#include <cstring>
#include <utility>

#include "jpeg/launches.hpp"

namespace chaoscrypt::cuda::jpeg {

Decoder::Plan::Plan(const imageio::PlainJpeg& jpeg) : tables(tablesOf(jpeg)), chunks(chunksOf(jpeg)) {
  const auto take = [this](std::size_t bytes) {
    return std::exchange(at.end, at.end + roundedUp(bytes, 128));
  };
  const std::size_t samples = std::size_t{tables.blocks} * kBlockSize;
  at.tables = take(sizeof tables);
  at.chunks = take(chunks.size() * sizeof(Chunk));
  at.words = take(jpeg.data.size + kSpareBytes);
  at.entries = take(chunks.size() * sizeof(Border));
  at.exits = take(chunks.size() * sizeof(Border));
  at.tallies = take(chunks.size() * sizeof(Tally));
  at.before = take(chunks.size() * sizeof(Tally));
  at.unsound = take(sizeof(std::uint32_t));
  at.coefficients = take(samples * sizeof(std::int16_t));
  at.planes = take(samples);
}

void Decoder::fill(std::size_t first, std::size_t end, int byte) const {
  check(cudaMemsetAsync(at<void>(first), byte, end - first, stream()), "clearing memory");
}

bool Decoder::decode(const imageio::PlainJpeg& jpeg, const Plan& plan, Turn turn, ImageView upright) {
  const auto& offsets = plan.at;
  std::uint8_t* const sent = stage(offsets.entries);
  std::memcpy(sent + offsets.tables, &plan.tables, sizeof(Tables));
  std::memcpy(sent + offsets.chunks, plan.chunks.data(), plan.chunks.size() * sizeof(Chunk));
  std::fill_n(std::copy(jpeg.data.begin(), jpeg.data.end(), sent + offsets.words), kSpareBytes, 0);
  check(cudaMemcpyAsync(at<void>(0), sent, offsets.entries, cudaMemcpyHostToDevice, stream()),
        "copying a picture");
  fill(offsets.entries, offsets.exits, kUnsurveyedByte);
  fill(offsets.exits, offsets.tallies, 0);

  const Tables* const tables = at<Tables>(offsets.tables);
  const Scan scan{at<std::uint32_t>(offsets.words),
                  at<Chunk>(offsets.chunks),
                  static_cast<std::uint32_t>(plan.chunks.size()),
                  at<Border>(offsets.entries),
                  at<Border>(offsets.exits),
                  at<Tally>(offsets.tallies),
                  at<Tally>(offsets.before),
                  at<std::int16_t>(offsets.coefficients)};
  // A photograph settles in two rounds. In a wide flat area the codes repeat, and a wrong guess can last.
  for (const int rounds : {3, 32}) {
    queueSurveys(tables, scan, rounds, stream());
    fill(offsets.unsound, offsets.planes, 0);
    queueStoring(tables, scan, at<std::uint32_t>(offsets.unsound), stream());
    queueDrawing(tables, scan, plan.tables.blocks, Planes(jpeg, at<std::uint8_t>(offsets.planes)), turn,
                 upright, stream());
    check(cudaMemcpyAsync(sent, at<void>(offsets.unsound), 1, cudaMemcpyDeviceToHost, stream()),
          "copying a verdict");
    wait();
    if (*sent == 0) return true;
  }
  return false;
}

}  // namespace chaoscrypt::cuda::jpeg
