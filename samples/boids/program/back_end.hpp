#pragma once

#include <memory>
#include <string>

#include "model/simulation.hpp"

namespace chaoscrypt::boids {

enum class Device { Cpu, Cuda };

struct BackEnd {
  Device device = Device::Cpu;
  Method method = Method::Grid;

  /// Throws LimitExceeded, with the memory that the crowd needs, if the device has too little.
  std::unique_ptr<Simulation> simulate(const World& world) const;

  /// As on the command line.
  std::string deviceName() const { return device == Device::Cpu ? "cpu" : "cuda"; }
  std::string methodName() const { return method == Method::Grid ? "grid" : "all-pairs"; }
  /// The GPU's name, or the number of threads.
  std::string hardware() const;
};

}  // namespace chaoscrypt::boids
