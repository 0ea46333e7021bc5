# For OpenBench, which builds with `make EXE=path`.
EXE ?= schlagwerk
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)

.PHONY: engine
engine:
	cargo build --release --locked --bin schlagwerk --target-dir target
	cp "target/release/schlagwerk$(SUFFIX)" "$(EXE:.exe=)$(SUFFIX)"
