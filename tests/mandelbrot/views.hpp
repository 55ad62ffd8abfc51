#pragma once

#include <vector>

#include "mandelbrot/cpu_escape.hpp"
#include "mandelbrot/tour.hpp"

namespace chaoscrypt::mandelbrot {

/// Every precision, with sizes and limits that end inside a vector, a tile and a batch.
inline std::vector<View> variedViews() {
  const std::vector<Stop> stops = builtInStops();
  return {
      {{"-0.6", "0"}, 1.3, 67, 45, 203, 1, {}},
      {{"-0.6", "0"}, 1.3, 1, 1, 1, 1, {}},
      {{"-0.6", "0"}, 1.3, 33, 21, 32, 3, Precision::Double},
      {{"-0.6", "0"}, 1.3, 33, 21, 100, 1, Precision::Perturbation},
      {{"-0.7453", "0.1127"}, 300, 70, 37, 999, 2, {}},
      {{"1000", "-1000"}, kLeastZoom, 65, 3, 40, 1, {}},
      {{"1000", "-1000"}, 1e20, 5, 3, 40, 1, {}},
      {stops[0].center, 1e9, 41, 19, 3001, 1, {}},
      {stops[0].center, 1e40, 37, 19, 4000, 1, {}},
      {stops[2].center, 1e300, 19, 11, 9000, 1, {}},
  };
}

inline std::vector<Escape> escapesOf(const View& view, Loop loop = Loop::Vector) {
  Framer framer;
  const Frame frame = framer.frameOf(view);
  std::vector<Escape> samples(frame.columns * frame.rows);
  escapeOnCpu(frame, samples.data(), 1, loop);
  return samples;
}

}  // namespace chaoscrypt::mandelbrot
