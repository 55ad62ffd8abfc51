// forked_loader PLUGIN: uses OpenMP, forks, and only then loads the library, by way of forked_plugin.cpp.
#include <dlfcn.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int /*argc*/, char** argv) {
  int threads = 0;
#pragma omp parallel num_threads(4) reduction(+ : threads) default(none)
  ++threads;
  if (threads != 4) return 2;
  if (fork() == 0) {
    alarm(60);
    void* const plugin = dlopen(argv[1], RTLD_NOW);
    _exit(plugin != nullptr && reinterpret_cast<bool (*)()>(dlsym(plugin, "roundTrips"))() ? 0 : 1);
  }
  int status = -1;
  wait(&status);
  return status == 0 ? 0 : 1;
}
