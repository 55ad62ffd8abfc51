#include "cipher/tables.hpp"

#include "cipher/launches.hpp"

namespace chaoscrypt::cuda {
namespace {

std::uint32_t copyLength(const Plane& plane, std::uint32_t elementBytes) {
  return PlaceTable::copyLengthFor(plane.bandRows() * plane.rowBytes() / elementBytes);
}

}  // namespace

std::size_t DeviceTables::bytesFor(const Plane& plane, std::uint32_t elementBytes) {
  return sizeof(std::uint16_t) * PlaceTable::kCopies * copyLength(plane, elementBytes) +
         sizeof(std::uint64_t) * (std::size_t{plane.width} + plane.height);
}

DeviceTables::DeviceTables(const Plane& plane, std::uint32_t elementBytes, Recycler& recycler, Stream stream)
    : memory_(recycler, bytesFor(plane, elementBytes)) {
  try {
    build(plane, elementBytes, stream);
  } catch (...) {
    ignore(cudaStreamSynchronize(stream));  // Queued kernels must not outlive the memory.
    throw;
  }
}

void DeviceTables::build(const Plane& plane, std::uint32_t elementBytes, Stream stream) {
  places_ = {reinterpret_cast<std::uint16_t*>(memory_.data()), copyLength(plane, elementBytes)};
  sortedRows_ = reinterpret_cast<std::uint64_t*>(places_.places +
                                                 std::size_t{PlaceTable::kCopies} * places_.copyLength);
  std::uint64_t* const sortedColumns = sortedRows_ + plane.height;
  sortHenonRanks(plane.key.rows, sortedRows_, plane.height, stream);
  sortHenonRanks(plane.key.columns, sortedColumns, plane.width, stream);
  launchPlaces({places_, sortedColumns, plane.width, plane.pixelBytes, elementBytes},
               plane.bandRows() * plane.width, stream);
  built_.record(stream);
}

}  // namespace chaoscrypt::cuda
