// The number that a sample of any type stands for.
#pragma once

#include "chaoscrypt/image.hpp"

namespace chaoscrypt {

/// The sample need not be aligned. In floats of 16 bits, infinity and NaN come out as the largest numbers.
using SampleReader = double (*)(const std::uint8_t* sample);
SampleReader readerFor(Sample sample);

/// The number of PixelFormat::fullScale().
double fullScaleValue(PixelFormat format);

}  // namespace chaoscrypt
