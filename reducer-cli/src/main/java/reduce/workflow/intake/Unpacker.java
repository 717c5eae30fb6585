package reduce.workflow.intake;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import reduce.oracles.UserError;

/** Takes one layer of packing off a file. Links are checked and never made. */
record Unpacker(String name, Path directory, UnpackLimits unpackLimits, Set<Path> files) {
  static List<Path> unpack(
      String name, Path packed, Content content, Path directory, UnpackLimits unpackLimits) {
    Unpacker unpacker = new Unpacker(name, directory, unpackLimits, new TreeSet<>());
    try {
      switch (content) {
        case ZIP -> unpacker.unzip(packed);
        case TAR -> unpacker.untar(packed);
        default -> unpacker.decompress(packed);
      }
    } catch (IOException | InvalidPathException e) {
      String cause = e.getMessage() == null ? "it ends too early" : e.getMessage();
      throw UserError.badInput(
          "cannot unpack " + name + ": " + cause + "; is it cut off, damaged or encrypted?");
    }
    return List.copyOf(unpacker.files);
  }

  private void unzip(Path packed) throws IOException {
    try (ZipFile zip = ZipFile.builder().setPath(packed).get()) {
      List<ZipArchiveEntry> entries = Collections.list(zip.getEntries());
      entries.forEach(entry -> unpackLimits.countEntry());
      unpackLimits.expect(entries.stream().mapToLong(ZipArchiveEntry::getSize).sum());
      for (ZipArchiveEntry entry : entries) {
        Path place = placeOf(entry.getName());
        if (entry.isUnixSymlink()) {
          checkLink(entry.getName(), place.resolveSibling(zip.getUnixSymlink(entry)));
        } else if (!entry.isDirectory()) {
          try (InputStream in = zip.getInputStream(entry)) {
            write(in, place);
          }
        }
      }
    }
  }

  private void untar(Path packed) throws IOException {
    try (TarArchiveInputStream tar = new TarArchiveInputStream(open(packed))) {
      for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        unpackLimits.countEntry();
        Path place = placeOf(entry.getName());
        if (entry.isSymbolicLink()) {
          checkLink(entry.getName(), place.resolveSibling(entry.getLinkName()));
        } else if (entry.isLink()) {
          checkLink(entry.getName(), directory.resolve(entry.getLinkName()));
        } else if (entry.isFile()) {
          unpackLimits.expect(entry.getRealSize());
          write(tar, place);
        }
      }
    }
  }

  private void decompress(Path packed) throws IOException {
    CompressorStreamFactory formats = new CompressorStreamFactory(/* decompressUntilEOF= */ true);
    try (InputStream raw = open(packed);
        InputStream in = formats.createCompressorInputStream(raw)) {
      String plainName = packed.getFileName().toString().replaceFirst("(?<=.)\\.(gz|bz2|xz)$", "");
      write(in, placeOf(plainName));
    }
  }

  private static InputStream open(Path file) throws IOException {
    return new BufferedInputStream(Files.newInputStream(file));
  }

  private Path placeOf(String entry) {
    Path place = directory.resolve(entry.replace('\\', '/')).normalize();
    checkLink(entry, place);
    return place;
  }

  private void checkLink(String entry, Path target) {
    if (!target.normalize().startsWith(directory)) {
      throw UserError.badInput(
          name + " has an entry that points outside its directory: " + entry + "; nothing was run");
    }
  }

  private void write(InputStream in, Path place) throws IOException {
    unpackLimits.copy(in, place);
    files.add(place);
  }
}
