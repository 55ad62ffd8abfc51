#include <cuda.h>
#include <cuda_runtime.h>
#include <sys/random.h>
#include <unistd.h>
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <numeric>
#include <random>
#include <sstream>
#include <string>
#include <vector>
#include "kernels/band.hpp"
using namespace chaoscrypt::cuda;
#define C(x) do { int e_ = (int)(x); if (e_) { printf("fail %d line %d\n", e_, __LINE__); exit(1);} } while (0)
static double now() { return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now().time_since_epoch()).count(); }
__global__ void fillK(uint32_t* p, size_t n) { for (size_t i = blockIdx.x * 256ul + threadIdx.x; i < n; i += gridDim.x * 256ul) p[i] = chaoscrypt::chaos::mix((uint32_t)i); }
__global__ void sumK(const uint32_t* p, size_t n, unsigned long long* out) { unsigned long long s = 0; for (size_t i = blockIdx.x * 256ul + threadIdx.x; i < n; i += gridDim.x * 256ul) s += p[i] * (2 * i + 1); atomicAdd(out, s); }
template <int N> struct P { char b[N]; };
template <int N> __global__ void nop(const __grid_constant__ P<N> p) {}
template <class F> double med(F f, int n = 2000) { std::vector<double> v; for (int i = 0; i < n; ++i) v.push_back(f()); std::sort(v.begin(), v.end()); return v[n / 2]; }
struct Geo { uint32_t w, h, rows; uint64_t* sorted; uint16_t* places; uint32_t len; };
Geo geo(uint32_t w, uint32_t h) {
  Geo g{w, h, std::max(1u, 16320 / (w * 3))}; std::mt19937 r(1);
  std::vector<uint64_t> s(h); std::iota(s.begin(), s.end(), 0); std::shuffle(s.begin(), s.end(), r);
  std::vector<uint32_t> c(w); std::iota(c.begin(), c.end(), 0); std::shuffle(c.begin(), c.end(), r);
  g.len = PlaceTable::copyLengthFor(g.rows * w * 3); std::vector<uint16_t> t(g.len);
  for (uint32_t y = 0; y < g.rows; ++y) for (uint32_t x = 0; x < w * 3; ++x) t[y * w * 3 + x] = stagePlace(y * w * 3 + c[x / 3] * 3 + x % 3);
  C(cudaMalloc(&g.sorted, 8 * h)); C(cudaMalloc(&g.places, 2 * g.len));
  cudaMemcpy(g.sorted, s.data(), 8 * h, cudaMemcpyDefault); cudaMemcpy(g.places, t.data(), 2 * g.len, cudaMemcpyDefault); return g;
}
int main(int argc, char** argv) {
  const size_t N = 11520ul * 34560; uint8_t *a, *b, *c; Unit *tags, *dtags; unsigned long long* sum; uint8_t* fails;
  C(cudaMalloc(&a, N)); C(cudaMalloc(&b, N)); C(cudaMalloc(&c, N)); C(cudaMallocHost(&tags, 16 * 34560)); C(cudaMalloc(&dtags, 16 * 34560)); C(cudaMallocHost(&sum, 8)); C(cudaMalloc(&fails, 40000));
  unsigned long long* dsum; C(cudaMalloc(&dsum, 16));
  fillK<<<1024, 256>>>((uint32_t*)a, N / 4); C(cudaDeviceSynchronize());
  cudaStream_t s; cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking);
  cudaEvent_t ev[8], t0, t1; for (auto& e : ev) cudaEventCreateWithFlags(&e, cudaEventDisableTiming); cudaEventCreate(&t0); cudaEventCreate(&t1);
  auto check = [&](const void* p, size_t n) { cudaMemsetAsync(dsum, 0, 8, s); sumK<<<1024, 256, 0, s>>>((const uint32_t*)p, n / 4, dsum); cudaMemcpyAsync(sum, dsum, 8, cudaMemcpyDefault, s); C(cudaStreamSynchronize(s)); return *sum; };
  const auto plainSum = check(a, N);
  if (getenv("MICRO")) {
    auto T = [&](const char* n, auto f) { printf("%s %.2f | ", n, med([&] { double t = now(); f(); t = now() - t; cudaEventRecord(ev[1], s); cudaEventSynchronize(ev[1]); return t; })); };
    int d; cudaStreamCaptureStatus cs; cudaPointerAttributes pa; char buf[256];
    T("none", [&] {}); T("getdev", [&] { cudaGetDevice(&d); }); T("capt", [&] { cudaStreamIsCapturing(s, &cs); }); T("ptr", [&] { cudaPointerGetAttributes(&pa, a); });
    T("entropy16", [&] { getentropy(buf, 16); }); T("entropy256", [&] { getentropy(buf, 256); }); T("getpid", [&] { getpid(); });
    T("l200", [&] { nop<200><<<10, 256, 0, s>>>({}); }); T("l800", [&] { nop<800><<<10, 256, 0, s>>>({}); }); T("l3100", [&] { nop<3100><<<10, 256, 0, s>>>({}); });
    T("l200+ev", [&] { nop<200><<<10, 256, 0, s>>>({}); cudaEventRecord(ev[0], s); });
    auto ex = [&](int kind) { cudaLaunchAttribute at[2]; at[0].id = cudaLaunchAttributeProgrammaticStreamSerialization; at[0].val.programmaticStreamSerializationAllowed = 1; cudaLaunchConfig_t cf{10, 256, 0, s, at, (unsigned)kind}; cudaLaunchKernelEx(&cf, nop<200>, P<200>{}); };
    T("ex", [&] { ex(0); }); T("pdl", [&] { ex(1); }); T("pdl+ev", [&] { ex(1); cudaEventRecord(ev[0], s); }); T("pdl x4", [&] { for (int i = 0; i < 4; ++i) ex(1); }); T("ex x4", [&] { for (int i = 0; i < 4; ++i) ex(0); });
    T("memcpy", [&] { cudaMemcpyAsync(dtags, tags, 1000, cudaMemcpyHostToDevice, s); }); T("evq", [&] { cudaEventQuery(ev[0]); });
    puts("");
  }
  const Geo big = geo(3840, 34560), k4 = geo(3840, 2160), hd = geo(1920, 17280);
  printf("%-12s thr occ | large: plain pdl+ev open | 4K us: plain pdl+ev pdl pdl+ev,devtags open(pdl+ev) | 1920: pdl+ev\n", "");
  std::ifstream list(argv[1]); std::string line; unsigned long long want = 0;
  while (std::getline(list, line)) {
    std::istringstream in(line); std::string name, fs, fo; in >> name >> fs >> fo; CUmodule m; CUfunction f[2];
    C(cuModuleLoad(&m, (name + ".cubin").c_str())); C(cuModuleGetFunction(&f[0], m, fs.c_str())); C(cuModuleGetFunction(&f[1], m, fo.c_str()));
    for (uint32_t thr; in >> thr;) { if (thr & 1) for (auto k : f) cuFuncSetAttribute(k, CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT, 85); thr &= ~1u;
      auto go = [&](const Geo& g, int frame, int open, bool pdl, Unit* tg) {
        static JobList<BandJob> l{}; l.count = 1; BandJob& j = l.few[0]; uint32_t bands = (g.h + g.rows - 1) / g.rows; size_t off = (size_t)frame * g.w * 3 * g.h;
        for (int i = 0; i < 8; ++i) j.aeadKey.words[i] = 77777777u * (i + 1); for (int i = 0; i < 5; ++i) j.keystreamKey.words[i] = 1234567u * (i + 9);
        j.aeadBits = ~0u; j.rowBytes = g.w * 3; j.height = g.h; j.bandRows = g.rows; j.blocks = {0, bands}; j.from = (open ? b : a) + off; j.to = (open ? c : b) + off; j.fromPitch = j.toPitch = g.w * 3;
        j.sortedRows = g.sorted; j.table = {g.places, g.len}; j.tags = tg + frame * bands; j.failedBands = fails; j.verdict = {(uint64_t*)dsum + 1, 1}; j.threads = thr; j.rowThreadBits = __builtin_ctz(std::max(32u, name == "base" ? thr : thr / g.rows));
        CUlaunchAttribute at; at.id = CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION; at.value.programmaticStreamSerializationAllowed = 1;
        CUlaunchConfig cf{bands, 1, 1, thr, 1, 1, stageBytes(g.rows * g.w * 3), s, &at, pdl ? 1u : 0u}; void* args[] = {&l}; C(cuLaunchKernelEx(&cf, f[open], args, nullptr));
      };
      auto time = [&](const Geo& g, int open, bool pdl, bool event, Unit* tg) { int frames = N / (g.w * 3ul * g.h), n = frames == 1 ? 10 : 48;
        return med([&] { cudaEventRecord(t0, s); for (int i = 0; i < n; ++i) { go(g, i % frames, open, pdl, tg); if (event) cudaEventRecord(ev[i % 8], s); } cudaEventRecord(t1, s); C(cudaEventSynchronize(t1)); float ms; cudaEventElapsedTime(&ms, t0, t1); return 1e3 * ms / n; }, 3); };
      int occ; cuOccupancyMaxActiveBlocksPerMultiprocessor(&occ, f[0], thr, stageBytes(11520));
      cudaMemsetAsync(b, 0, N, s); cudaMemsetAsync(c, 0, N, s);
      if (getenv("ONCE")) { go(big, 0, 0, 0, tags); C(cudaStreamSynchronize(s)); continue; }
      double l0 = time(big, 0, 0, 1, tags), l1 = time(big, 0, 1, 1, tags); auto got = check(b, N) + check(tags, 16 * 34560); if (!want) want = got;
      double lo = time(big, 1, 1, 1, tags); bool ok = got == want && check(c, N) == plainSum;
      double k0 = time(k4, 0, 0, 1, tags), k1 = time(k4, 0, 1, 1, tags), k2 = time(k4, 0, 1, 0, tags), k3 = time(k4, 0, 1, 1, dtags), k5 = time(k4, 1, 1, 1, tags), h = time(hd, 0, 1, 1, tags);
      printf("%-12s %3u %2d | %.0f %.0f %.0f | %.1f %.1f %.1f %.1f %.1f | %.0f %s\n", name.c_str(), thr, occ, N / l0 / 1e3, N / l1 / 1e3, N / lo / 1e3, k0, k1, k2, k3, k5, N / 4 / h / 1e3, ok ? "" : "WRONG"); fflush(stdout);
    }
  }
}
