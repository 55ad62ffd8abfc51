#include "opencv2/chaoscrypt/stages.hpp"

#include "arrays.hpp"
#include "chaoscrypt/analysis_stages.hpp"

namespace cv::chaoscrypt {
namespace {

namespace analysis = engine::analysis;

static_assert(+STAGE_HENON == analysis::kHenon && +STAGE_LOGISTIC == analysis::kLogistic &&
              +STAGE_LORENZ == analysis::kLorenz && sizeof(StageKey) == analysis::StageKey::kBytes);

StageKey wrap(const analysis::StageKey& key) {
  const engine::Bytes bytes = key.toBytes();
  StageKey wrapped;
  std::copy(bytes.begin(), bytes.end(), wrapped.material);
  return wrapped;
}

analysis::StageKey unwrap(const StageKey& key) {
  return analysis::StageKey::fromBytes(key.toBytes());
}

void run(const char* function, decltype(analysis::applyStages)& pass, InputArray src, OutputArray dst,
         const StageKey& key, int stages) {
  guard(function, [&] {
    if (src.isGpuMat()) refuseArgument("the single stages run on the CPU. Download the GpuMat first.");
    const Source source(src, false);
    Target target(dst, false);
    pass(source.view(), target.allocate(source.view().info), unwrap(key), stages);
    target.commit();
  });
}

}  // namespace

StageKey::StageKey() : material{} {}

StageKey StageKey::fromSeed(int seed) {
  return wrap(analysis::StageKey::fromSeed(seed));
}

StageKey StageKey::fromBytes(const std::vector<uchar>& bytes) {
  return guard("StageKey::fromBytes", [&] { return wrap(analysis::StageKey::fromBytes(bytes)); });
}

std::vector<uchar> StageKey::toBytes() const {
  return {std::begin(material), std::end(material)};
}

StageKey StageKey::withBitFlipped(int bit) const {
  return guard("StageKey::withBitFlipped", [&] { return wrap(unwrap(*this).withBitFlipped(bit)); });
}

void henonPermute(InputArray src, OutputArray dst, const StageKey& key) {
  run("henonPermute", analysis::applyStages, src, dst, key, STAGE_HENON);
}

void henonUnpermute(InputArray src, OutputArray dst, const StageKey& key) {
  run("henonUnpermute", analysis::invertStages, src, dst, key, STAGE_HENON);
}

void logisticMask(InputArray src, OutputArray dst, const StageKey& key) {
  run("logisticMask", analysis::applyStages, src, dst, key, STAGE_LOGISTIC);
}

void logisticUnmask(InputArray src, OutputArray dst, const StageKey& key) {
  run("logisticUnmask", analysis::invertStages, src, dst, key, STAGE_LOGISTIC);
}

void lorenzMask(InputArray src, OutputArray dst, const StageKey& key) {
  run("lorenzMask", analysis::applyStages, src, dst, key, STAGE_LORENZ);
}

void lorenzUnmask(InputArray src, OutputArray dst, const StageKey& key) {
  run("lorenzUnmask", analysis::invertStages, src, dst, key, STAGE_LORENZ);
}

void applyStages(InputArray src, OutputArray dst, const StageKey& key, int stages) {
  run("applyStages", analysis::applyStages, src, dst, key, stages);
}

void invertStages(InputArray src, OutputArray dst, const StageKey& key, int stages) {
  run("invertStages", analysis::invertStages, src, dst, key, stages);
}

}  // namespace cv::chaoscrypt
