// An older driver's NVML with two cards. The second has no power sensor, and heats up with each reading.
#include <cstring>

namespace {

constexpr int kNotSupported = 3;
constexpr int kNotFound = 6;

struct Card {
  const char* address;
  unsigned degrees;
  unsigned warming;
  unsigned milliwatts;
  unsigned long long throttle;
};

Card cards[] = {{"0000:01:00.0", 61, 0, 688500, 0x4}, {"0000:02:00.0", 70, 5, 0, 0x1060}};

int answer(unsigned value, unsigned* out) {
  *out = value;
  return value != 0 ? 0 : kNotSupported;
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

int nvmlInit_v2() {
  return 0;
}
const char* nvmlErrorString(int status) {
  return status == kNotFound ? "Not Found" : "Unknown Error";
}
int nvmlDeviceGetHandleByPciBusId_v2(const char* address, Card** handle) {
  for (Card& card : cards) {
    if (std::strcmp(card.address, address) != 0) continue;
    *handle = &card;
    return 0;
  }
  return kNotFound;
}
int nvmlDeviceGetUtilizationRates(Card* /*card*/, unsigned* gpuAndMemory) {
  gpuAndMemory[1] = 40;
  return answer(99, gpuAndMemory);
}
int nvmlDeviceGetTemperature(Card* card, int sensor, unsigned* degrees) {
  return answer(sensor == 0 ? card->degrees += card->warming : 0, degrees);
}
int nvmlDeviceGetPowerUsage(Card* card, unsigned* milliwatts) {
  return answer(card->milliwatts, milliwatts);
}
int nvmlDeviceGetEnforcedPowerLimit(Card* /*card*/, unsigned* milliwatts) {
  return answer(700000, milliwatts);
}
int nvmlDeviceGetClockInfo(Card* /*card*/, int clock, unsigned* megahertz) {
  constexpr unsigned kClocks[] = {1, 1755, 2619, 2};
  return answer(kClocks[clock], megahertz);
}
int nvmlDeviceGetCurrentClocksThrottleReasons(Card* card, unsigned long long* bits) {
  *bits = card->throttle;
  return 0;
}

}  // extern "C"
#pragma GCC visibility pop
