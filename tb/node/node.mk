# Builds node.so in the directory that Verilator wrote. Its files are compiled as two, since each
# costs a reading of the same large header. Clang takes a fraction of GCC's time over them.
include Vnode.mk

CXX      := $(shell command -v clang++-19 || command -v clang++-22 || echo clang++)
CXXFLAGS += -w -fPIC -fvisibility=hidden -I..
CACHE    := $(shell command -v ccache)

node.so: fast.o slow.o node.o $(VM_GLOBAL_FAST:=.global.o) $(VM_GLOBAL_SLOW:=.global.o)
	$(CXX) -shared -Wl,-z,defs -o $@ $^ -pthread -latomic

fast.o: $(VM_CLASSES_FAST:=.cpp) $(VM_SUPPORT_FAST:=.cpp)
	cat $^ >fast.cpp
	$(CACHE) $(CXX) $(CXXFLAGS) $(CPPFLAGS) $(NODE_OPT) -c -o $@ fast.cpp

slow.o: $(VM_CLASSES_SLOW:=.cpp) $(VM_SUPPORT_SLOW:=.cpp)
	cat $^ >slow.cpp
	$(CACHE) $(CXX) $(CXXFLAGS) $(CPPFLAGS) -O0 -c -o $@ slow.cpp

node.o: ../node.cpp
	$(CACHE) $(CXX) $(CXXFLAGS) $(CPPFLAGS) -std=gnu++17 -O1 -c -o $@ $<

%.global.o: $(VERILATOR_ROOT)/include/%.cpp
	$(CACHE) $(CXX) $(CXXFLAGS) $(CPPFLAGS) -O1 -c -o $@ $<
