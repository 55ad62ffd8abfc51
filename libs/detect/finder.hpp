// Finds what is to be hidden in a picture.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "chaoscrypt/error.hpp"
#include "detect/box.hpp"
#include "detect/scene.hpp"

namespace chaoscrypt::detect {

enum class Device {
  Cpu,
  Cuda,  ///< A search throws NoGpu or GpuFailure if the GPU cannot do it.
  Auto,  ///< The GPU, if there is one, from when there has been enough work to pay for its start.
};

inline constexpr double kFaceThreshold = 0.35;
/// The default margin of a face's box, in whole percents, with which its oval holds the head. A small face
/// gets more.
double faceMargin(const Rect& face);

/// A finder heeds those that make sense for it, and has its own default for those that are not set.
struct FindSettings {
  /// The least score, from 0.05 to 1. A lower one misses fewer things, and marks more that are not there.
  std::optional<double> threshold;
  std::optional<double> margin;  ///< Of a thing's size, on each side, from 0 to 4.
  /// Things whose longer side has fewer pixels are left out, and the scales that only they need.
  int minSide = 0;
  /// The first scale at which the picture is searched, from 1/64 to 2; smaller ones follow. Time goes with
  /// its square. Scale 2 finds most faces from 10 pixels, 1 from 20, and 0.5 from 40.
  double maxScale = 2;
  Device device = Device::Cpu;
  /// Called once if Device::Auto has a GPU that fails, and so goes on with the CPU.
  std::function<void(const Error&)> gpuFailed;
  /// Called now and then during a search, by one thread at a time, with a rising guess of the
  /// share that is done. What it throws ends the search.
  std::function<void(double share)> progress;
};

/// Any number of threads may use one at a time.
class Finder {
 public:
  virtual ~Finder() = default;

  /// The labels of what it looks for.
  virtual std::vector<std::string> labels() const = 0;

  /// In an upright picture of any format. The boxes are labelled, and touch the picture. Throws BadArgument
  /// for settings out of range.
  virtual std::vector<Box> find(ConstImageView picture, const FindSettings& settings) const = 0;

  /// The same for each of any number of scenes. It has finished with their pixels when it returns.
  virtual std::vector<std::vector<Box>> findInEach(const std::vector<Scene>& scenes,
                                                   const FindSettings& settings) const {
    std::vector<std::vector<Box>> boxes;
    boxes.reserve(scenes.size());
    Image converted;
    for (const Scene& scene : scenes) boxes.push_back(find(pictureOf(scene, converted), settings));
    return boxes;
  }

  /// Whether scenes may be `onDevice`. A batch with such a scene is searched as with Device::Cuda.
  virtual bool takesDevicePixels() const { return false; }

  /// Whether it has started a GPU, which has not failed. Searches are cheap then.
  virtual bool usesGpu() const { return false; }

  /// Frees the GPU memory that it keeps for the next search.
  virtual void releaseMemory() const {}
};

/// Whether this build can find faces: it needs protozero, to read the model.
bool canFindFaces();

/// The best face comes first. An empty `modelPath` takes kFaceModel. Throws if the file is not a YuNet model,
/// or unless canFindFaces().
std::unique_ptr<Finder> openFaceFinder(const std::string& modelPath = "");

}  // namespace chaoscrypt::detect
