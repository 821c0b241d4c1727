package dev.ninegrid.fx.language;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import dev.ninegrid.client.command.TypedLine;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.Maps;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class TemplateTranslatorTest {
    private static final Pattern ENGLISH_PHRASE = Pattern.compile("[A-Za-z]+ [a-z]+");

    private final TemplateTranslator interpreter = new TemplateTranslator(Map.of(
            "{0} has left.",
            "{0} 退出了。",
            "{0} leads now.",
            "现在由 {0} 带领。",
            "You have joined {0:tr}.",
            "你加入了{0}。",
            "the party",
            "队伍",
            "Wait {0:n} s.",
            "请等 {0} 秒。",
            "Banned. Reason: {0:any}",
            "已封禁。原因：{0}",
            "{0} a {1} a {2} a {3} b.",
            "{3}{2}{1}{0}"));

    @Test
    void translatesEachSentenceThatItKnowsAndLeavesTheRest() {
        assertEquals(
                "Ada 退出了。Nobody knows why. 现在由 Bo 带领。",
                interpreter.translate("Ada has left. Nobody knows why. Bo leads now."));
        assertEquals("你加入了队伍。\n请等 1.5 秒。", interpreter.translate("You have joined the party.\nWait 1.5 s."));
        assertEquals("Wait some s.", interpreter.translate("Wait some s."));
    }

    @Test
    void namesAndWhatPeopleWroteStayAsTheyAre() {
        assertEquals("the party 退出了。", interpreter.translate("the party has left."));
        assertEquals("$1 {0} \\ 退出了。", interpreter.translate("$1 {0} \\ has left."));
        assertEquals("已封禁。原因：Ada has left. Twice.", interpreter.translate("Banned. Reason: Ada has left. Twice."));
    }

    @Test
    @Timeout(10)
    void aLongTextThatNearlyFitsIsNoBurden() {
        String text = " a".repeat(200_000) + ". x b.";

        assertEquals(text, interpreter.translate(text));
    }

    @Test
    void warningsOfWallsAndSpawnAreasAreTranslatedWhole(@TempDir Path folder) throws Exception {
        GameMap map = Maps.open(Files.writeString(folder.resolve("1.tmx"), """
                <map orientation="orthogonal" width="4" height="4" tilewidth="10" tileheight="10">
                  <properties><property name="walls" value="2"/></properties>
                  <objectgroup name="Spawn">
                    <object id="1" type="spawn" x="0" y="0" width="10" height="10"/>
                    <object id="2" type="spawn" x="20" y="0" width="10" height="10"/>
                  </objectgroup>
                </map>
                """));
        var chinese = new TemplateTranslator(
                TranslationCatalogue.read(Language.SIMPLIFIED_CHINESE, TranslationCatalogue.RELAYED_FILES)
                        .translations());

        List<String> translated = Stream.concat(map.wallWarnings("cave").stream(), map.spawnWarnings("cave").stream())
                .map(chinese::translate)
                .toList();

        assertEquals(3, translated.size());
        assertEquals(
                List.of(),
                translated.stream().filter(ENGLISH_PHRASE.asPredicate()).toList());
    }

    @Test
    void everyLineOfTheHelpIsTranslated() {
        var chinese = new TemplateTranslator(
                TranslationCatalogue.read(Language.SIMPLIFIED_CHINESE, TranslationCatalogue.RELAYED_FILES)
                        .translations());

        TypedLine.HELP.lines().forEach(line -> assertNotEquals(line, chinese.translateWhole(line)));
    }

    @Test
    void simplifiedChineseFollowsTheScriptOrElseTheCountry() {
        for (String tag : List.of("zh", "zh-CN", "zh-SG", "zh-Hans-HK")) {
            assertEquals(Language.SIMPLIFIED_CHINESE, Language.of(Locale.forLanguageTag(tag)), tag);
        }
        for (String tag : List.of("zh-TW", "zh-HK", "zh-Hant-CN", "ja", "de-DE")) {
            assertEquals(Language.ENGLISH, Language.of(Locale.forLanguageTag(tag)), tag);
        }
    }
}
