package reduce.spirv.text;

import java.util.Map;
import java.util.NavigableMap;

/**
 * What assembly says and its module does not.
 *
 * @param lines the line of each instruction, by the number of words before it, the header aside
 * @param spellings how each id is written
 */
public record Layout(NavigableMap<Integer, Integer> lines, Map<Integer, String> spellings) {}
