# docker build -f deploy/Dockerfile --target cpu -t plumecast:cpu .     (or: --target cuda)
FROM python:3.11.13-slim-bookworm AS base
ENV PATH=/opt/plumecast/bin:$PATH PYTHONUNBUFFERED=1

FROM base AS build
RUN python -m venv /opt/plumecast
WORKDIR /source
ENV PIP_NO_CACHE_DIR=1 PIP_CONSTRAINT=/source/constraints.txt
COPY constraints.txt .

FROM build AS build-cpu
RUN pip install --no-deps --index-url https://download.pytorch.org/whl/cpu torch
COPY . .
RUN pip install ".[onnx,notify,studies]"

# PyPI's torch brings the CUDA libraries, so the host needs only the driver.
FROM build AS build-cuda
RUN pip install torch
COPY . .
RUN pip install ".[onnx-gpu,notify,studies]"

FROM base AS runtime
RUN useradd --uid 10001 --home-dir /data plumecast && install -d -o plumecast /data
USER 10001
WORKDIR /data
ENV PLUMECAST_HOME=/data PLUMECAST_HOST=0.0.0.0 PLUMECAST_LOG_FORMAT=json XDG_CACHE_HOME=/tmp XDG_CONFIG_HOME=/tmp
EXPOSE 8000
ENTRYPOINT ["plumecast"]
CMD ["up"]

FROM runtime AS cuda
COPY --from=build-cuda /opt/plumecast /opt/plumecast

FROM runtime AS cpu
COPY --from=build-cpu /opt/plumecast /opt/plumecast
