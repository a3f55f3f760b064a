# From the project's root: docker build -f deploy/Dockerfile -t triapon .
FROM python:3.12-slim
COPY requirements/run.txt /src/requirements/
RUN pip install --no-cache-dir -r /src/requirements/run.txt
COPY pyproject.toml README.md LICENSE /src/
COPY games /src/games
COPY puzzles /src/puzzles
COPY triapon_site /src/triapon_site
RUN pip install --no-cache-dir --no-deps /src \
    && useradd --system triapon \
    && install -d -o triapon /data
USER triapon
ENV TRIAPON_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["triapon"]
CMD ["serve", "--host", "0.0.0.0"]
