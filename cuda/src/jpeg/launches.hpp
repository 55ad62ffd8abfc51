// The kernels that run the steps of scan.hpp and pixels.hpp. All memory is the device's.
#pragma once

#include "chaoscrypt/cuda/device.hpp"
#include "jpeg/pixels.hpp"

namespace chaoscrypt::cuda::jpeg {

/// No chunk's entry, so that each is surveyed at least once.
inline constexpr int kUnsurveyedByte = 0xff;

/// Each round settles groups of chunks, and carries a border on to the next group.
void queueSurveys(const Tables* tables, const Scan& scan, int rounds, Stream stream);

/// Sets `unsound` unless storeChunk() is true for all.
void queueStoring(const Tables* tables, const Scan& scan, std::uint32_t* unsound, Stream stream);

/// `upright` is 8-bit RGB of the turned size.
void queueDrawing(const Tables* tables, const Scan& scan, std::uint32_t blocks, const Planes& planes,
                  Turn turn, ImageView upright, Stream stream);

/// `table` is as DevicePicture::mapColours() describes it.
void queueMapping(ImageView picture, const std::uint8_t* table, Stream stream);

}  // namespace chaoscrypt::cuda::jpeg
