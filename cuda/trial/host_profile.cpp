// Host profile: hb MODE; prints the time, and samples the calling thread into $OUT/MODE.prof
#include <dlfcn.h>
#include <execinfo.h>
#include <signal.h>
#include <unistd.h>
#include <cuda_runtime_api.h>
#include <algorithm>
#include <chrono>
#include <cstring>
#include <deque>
#include <functional>
#include <map>
#include <opencv2/chaoscrypt.hpp>
namespace cc = cv::chaoscrypt; using cv::cuda::GpuMat;
static double now() { return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now().time_since_epoch()).count(); }
static void* traces[60000][40]; static int depth[60000], taken;
static void onTick(int) { if (taken < 60000) { depth[taken] = backtrace(traces[taken], 40); ++taken; } }
static void run(const char* name, double per, std::function<double()> once) {
  for (int i = 0; i < 20; ++i) once();
  printf("%-10s", name);
  for (int k = 0; k < 3; ++k) { std::vector<double> v; for (double t = now(); now() - t < 1.2e5;) v.push_back(once()); std::sort(v.begin(), v.end()); printf(" %.2f", v[v.size() / 2] / per); }
  puts(" us"); fflush(stdout);
  if (!getenv("PROF")) return;
  taken = 0; void* w[4]; backtrace(w, 4); struct sigaction sa{}; sa.sa_handler = onTick; sa.sa_flags = SA_RESTART; sigaction(SIGPROF, &sa, nullptr);
  sigevent e{}; e.sigev_notify = SIGEV_THREAD_ID; e.sigev_signo = SIGPROF; e._sigev_un._tid = gettid(); timer_t t; timer_create(CLOCK_MONOTONIC, &e, &t);
  itimerspec it{{0, 211000}, {0, 211000}}; timer_settime(t, 0, &it, nullptr); for (double t = now(); now() - t < 1.3e6;) once(); timer_delete(t);
  std::map<std::string, int> all;
  for (int i = 0; i < taken; ++i) { std::string s; for (int d = 2; d < depth[i]; ++d) { Dl_info in{}; dladdr(traces[i][d], &in); const char* f = in.dli_fname ? in.dli_fname : "?"; if (strrchr(f, '/')) f = strrchr(f, '/') + 1; s += cv::format(" %s:%lx", f, (char*)traces[i][d] - (char*)in.dli_fbase - (d > 2)); } ++all[s]; }
  FILE* f = fopen(cv::format("%s/all.prof", getenv("PROF")).c_str(), "a"); for (auto& [s, n] : all) fprintf(f, "%s %d%s\n", name, n, s.c_str()); fclose(f);
}
static double piped(int burst, std::function<std::function<void()>(int)> start) { double t = now(); std::deque<std::function<void()>> q;
  for (int i = 0; i < burst || !q.empty(); ++i) { if (i < burst) q.push_back(start(i)); if (i < burst && q.size() < 4) continue; q.front()(); q.pop_front(); } return (now() - t) / burst; }
int main(int argc, char** argv) {
  auto key = cc::Key::generate(); auto enc = cc::Encryptor::create(key); auto dec = cc::Decryptor::create(key);
  cv::RNG r(1); std::vector<std::vector<cv::Rect>> boxes(4096); size_t nb = 0;
  for (auto& b : boxes) for (int i = 0; i < 8; ++i) { int w = r.uniform(60, 201), h = r.uniform(60, 201); b.emplace_back(r.uniform(0, 1921 - w), r.uniform(0, 1081 - h), w, h); }
  std::vector<cv::Mat> host; for (int i = 0; i < 43; ++i) host.emplace_back(1080, 1920, CV_8UC3, cv::Scalar(i, 2, 3));
  for (int threads : {0, 6}) run(threads ? "cpuface6" : "cpuface", 1, [&] { cc::EncryptParams p; p.threads = threads; double t = now(); auto& m = host[nb % 43]; enc->encryptDetached(m, m, boxes[nb++ % 4096], p); return now() - t; });
  if (!cc::haveGpu()) return 0;
  uint8_t *a, *b, *c; size_t N = 400 << 20; cudaMalloc((void**)&a, N); cudaMalloc((void**)&b, N); cudaMalloc((void**)&c, N); cudaMemset(a, 1, N); cudaStream_t s; cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking);
  auto at = [](uint8_t* p, int w, int h, int i) { return GpuMat(h, w, CV_8UC3, p + (size_t)i * w * h * 3, w * 3); };
  int n = 0;
  run("call", 1, [&] { GpuMat p = at(a, 224, 224, n % 128), q = at(b, 224, 224, n % 128); ++n; double t = now(); auto job = enc->encryptAsync(p, q, s); t = now() - t; job->wait(); return t; });
  run("small", 1, [&] { return piped(128, [&](int i) { GpuMat q = at(b, 224, 224, i); return [job = enc->encryptAsync(at(a, 224, 224, i), q, s)] { job->wait(); }; }); });
  run("faces", 1, [&] { return piped(128, [&](int i) { GpuMat q = at(b, 1920, 1080, i % 43); return [job = enc->encryptAsync(q, q, s, boxes[nb++ % 4096])] { job->wait(); }; }); });
  std::vector<std::vector<GpuMat>> P(4), Q(4), R(4); for (int i = 0; i < 1024; ++i) { P[i / 256].push_back(at(a, 224, 224, i)); Q[i / 256].push_back(at(b, 224, 224, i)); R[i / 256].push_back(at(c, 224, 224, i)); }
  std::vector<std::vector<cc::Envelope>> E(4);
  run("batch", 1, [&] { return piped(16, [&](int i) { return [&, i, job = enc->encryptBatchAsync(P[i % 4], Q[i % 4], s)] { E[i % 4] = job->wait(); }; }); });
  run("debatch", 1, [&] { return piped(16, [&](int i) { return [job = dec->decryptBatchAsync(Q[i % 4], R[i % 4], E[i % 4], s)] { if (job->wait()[0].error) abort(); }; }); });
  for (int k = 0; k < 2; ++k) { P[k].clear(); Q[k].clear(); for (int i = 0; i < 16; ++i) { P[k].push_back(at(a, 1920, 1080, 16 * k + i)); Q[k].push_back(at(b, 1920, 1080, 16 * k + i)); } }
  run("hdbatch", 1, [&] { return piped(16, [&](int i) { return [&, i, job = enc->encryptBatchAsync(P[i % 2], Q[i % 2], s)] { E[i % 2] = job->wait(); }; }); });
}
