package reduce.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfinementTest {
  private @TempDir Path home;

  private Confinement confine(Command command) {
    Map<String, String> environment =
        Map.of("HOME", home.toString(), "OUT", "/x/o.spv", "NEAR", "n.spv", "UP", "../..");
    return new Confinement(command, home.resolve("work"), environment, "a.cl");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '^',
      textBlock =
          """
          t @@ -o ~/o.spv && v "${HOME}/o.spv"       => sh -c 't @@ -o o.spv && v "o.spv"'
          t @@ -o ${OUT}; v /x/o.spv                 => t @@ -o o.spv; v o.spv
          t @@ -o $UNSET; v $UNSET                   => t @@ -o UNSET; v UNSET
          t @@ -o $UP/o                              => sh -c 't @@ -o o'
          t @@ -o "/x y/my o"; v /x\\ y/my\\ o       => t @@ -o "my o"; v my\\ o
          t @@ -o../x --output=~/y -MF/d/z           => t @@ -ox --output=y -MFz
          t @@ >>~/a 2>~/b &>~/c >|~/d 2>&1          => t @@ >>a 2>b &>c >|d 2>&1
          t @@ | tee -a ~/log /x/log                 => sh -c 't @@ | tee -a log _log'
          t @@ -o $(echo ~/x)                        => sh -c 't @@ -o echo_x'
          x=$(t @@ -o ~/o) || `t >~/p`               => x=$(t @@ -o o) || `t >p`
          f=~/o; t @@ -o "$f"                        => f=o; t @@ -o "o"
          bash -ec 't @@ -o ~/o'                     => bash -ec 't @@ -o o'
          true; bash -c "t @@ -o \\"$HOME/o\\""      => true; bash -c "t @@ -o \\"o\\""
          sh -c 't $1 -o $2' sh @@ /x/o              => sh -c 't $1 -o o' sh @@ o
          env A=1 timeout -s KILL 5 sh -c 't >/x/o'  => env A=1 timeout -s KILL 5 sh -c 't >o'
          t @@ -o o && nice cp o /x/o                => t @@ -o o && nice cp o _o
          rm -f /x/o; t @@ -o /x/o; /x/o             => rm -f o; t @@ -o o; ./o
          t @@ -ftime-trace=/x/t -Wp,-MD,/x/d        => t @@ -ftime-trace=t -Wp,-MD,d
          t @@ -Xclang -dependency-file -Xclang /x/d => t @@ -Xclang -dependency-file -Xclang d
          t @@ -mllvm -pass-remarks-output=/x/r      => t @@ -mllvm -pass-remarks-output=r
          t @@ -fcrash-diagnostics-dir=/x/           => t @@ -fcrash-diagnostics-dir=.
          t @@ >/x/a.cl                              => t @@ >_a.cl
          t @@ -o ~/work/o && v o                    => sh -c 't @@ -o o && v o'
          t -o /x/o && python3 -c "open('/x/o')"     => t -o o && python3 -c "open('o')"
          cd ~/work && t @@                          => cd . && t @@
          t @@ -o /x/o; v /x/l.bc --output=y/o       => t @@ -o o; v /x/l.bc --output=_o
          t @@ -o /x/k.bc; u /x/k.bc; v /x/k.spv     => t @@ -o k.bc; u k.bc; v k.spv
          t @@ -o ~/k.bc; u ~/k.bc; v "$HOME/k.spv"  => t @@ -o ../k.bc; u ../k.bc; v "../k.spv"
          t @@ -o ~/k.bc; u ~/*.bc                   => t @@ -o ../k.bc; u ../*.bc
          ./wrapper @@ ~/k.spv; true                 => ./wrapper @@ ../k.spv; true
          """)
  void anOutputMovesWhereverItIsNamed(String line, String moved) {
    Confinement confinement = confine(Command.parse(line));

    assertThat(confinement.command()).isEqualTo(Command.parse(moved));
    assertThat(confinement.obstacles()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "t  @@ -o \"$PWD/x\" >$TMPDIR/y 2>/dev/null",
        "d=$(mktemp -d); cd $d; t $OLDPWD/@@ -o $d/x",
        "f=@@; t $f -o ${f%.cl}.spv -MF $(basename @@).d >$NEAR",
        "for n in 1 2; do t @@ -o $n.spv; done",
        "cp @@ src/k.cl && t src/k.cl | tee logs/x",
        "t @@ | grep -o '/a/b'; [ a -o /x/y ]; echo '> /x/y' # >/x/z",
        "cat <<E >x\n> /x/y\nE\nt @@",
        "t -disable-output /x/lib.bc -opt-dir=/x/y -ftime-trace /x/b.c @@",
        "cd sub && t ../@@ && cd .. && v x",
        "cd .. && t work/@@",
        "bash -c 't @@ -o sub/x'",
        "t @@ -o sub/k.bc && u sub/k.bc && v sub/k.spv",
        "mkdir -p sub && t @@ -o sub/k.bc && cd sub && u k.bc",
        "cd sub; u x; cd -; t @@",
        "(cd sub; u x); t @@ /usr/lib/x.bc",
        "cc() { t \"$1\" -o \"$2\"; }; cc @@ k.bc"
      })
  void aCommandThatWritesNothingOutsideKeepsItsText(String line) {
    Confinement confinement = confine(Command.parse(line));

    assertThat(confinement.command()).isEqualTo(Command.parse(line));
    assertThat(confinement.obstacles()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          cd /x && t @@ -o o        => changes to /x
          (cd ~; t @@)              => changes to ~
          cd; t @@                  => changes to ~
          cd ..; cd ..; t @@        => changes to ..
          F="-g -o /x/o"; t @@ $F   => $F has the command write /x/o
          env -C /x t @@            => changes to /x
          cd sub && t @@            => where @@ is not
          t @$HOME/flags @@; u      => flags has the command write /x/o
          t $(cat ~/flags) @@       => flags has the command write /x/o
          t --config ../flags @@    => flags has the command write /x/o
          t @@ && cp o ~            => into the directory ~
          t @@ && mv /x/lib.bc .    => has mv change /x/lib.bc
          t @@; gzip -f ~/o         => has gzip change ~/o
          sed -i s/a/b/ ~/h.h; t @@ => has sed change ~/h.h
          """)
  void whatCannotMoveIsNamed(String line, String cause) throws IOException {
    Files.createDirectory(home.resolve("work"));
    Files.writeString(home.resolve("flags"), "-g\n-o /x/o\n");

    assertThat(confine(Command.parse(line)).obstacles()).singleElement().asString().contains(cause);
  }

  @Test
  void anyTextCanBeReadAndLoseItsFlags() {
    List<String> parts =
        List.of(
            "t @@ -o -o/ -x a,b A=1 ~ /x .. $( ) ( ` ${ } ' \" \\ # ; & | < << > \n cd cp export sh -c"
                .split(" ", -1));
    Random random = new Random(1);
    for (int round = 0; round < 3000; round++) {
      StringBuilder text = new StringBuilder();
      random
          .ints(12, 0, parts.size())
          .forEach(at -> text.append(parts.get(at)).append(random.nextBoolean() ? " " : ""));
      Command command = Command.of(List.of("sh", "-c", text.toString()));

      assertThat(confine(command).command().stages()).singleElement().matches(Stage::isShell);
      assertThat(new CommandLanguage().without(command, any -> true).stages())
          .singleElement()
          .matches(Stage::isShell);
    }
  }
}
