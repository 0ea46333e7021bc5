//! `Move`.

use std::cell::Cell;

use pyo3::{
    intern,
    prelude::*,
    types::{PyBytes, PyTuple, PyType},
};
use schlagwerk_position::{MoveError, Role};

use crate::{
    convert::{argument, comparison, move_error, piece_type, to_role, to_square, value_error},
    gil::{Gil, Holder, Pool},
    rules::Action,
};

/// The numbers as they were given, which need not be on the board. A piece type of 0 is none.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Numbers {
    from: i16,
    to: i16,
    promotion: u8,
    drop: u8,
}

impl Numbers {
    #[inline(always)]
    fn action(self) -> PyResult<Action> {
        let role = |number: u8| if number == 0 { Ok(None) } else { to_role(number.into()).map(Some) };
        Ok(Action {
            from: to_square(self.from.into())?,
            to: to_square(self.to.into())?,
            promotion: role(self.promotion)?,
            drop: role(self.drop)?,
        })
    }

    fn parts(self) -> (i16, i16, Option<u8>, Option<u8>) {
        let role = |number| (number != 0).then_some(number);
        (self.from, self.to, role(self.promotion), role(self.drop))
    }

    /// Reads a move of ours, or of python-chess's.
    #[inline(always)]
    fn of(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        object.cast::<Move>().map_or_else(|_| Self::of_foreign(object), |mv| Ok(mv.get().value(mv.py())))
    }

    #[cold]
    fn of_foreign(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        let py = object.py();
        let role = |name| PyResult::Ok(object.getattr(name)?.extract::<Option<u8>>()?.unwrap_or(0));
        Ok(Self {
            from: object.getattr(intern!(py, "from_square"))?.extract()?,
            to: object.getattr(intern!(py, "to_square"))?.extract()?,
            promotion: role(intern!(py, "promotion"))?,
            drop: role(intern!(py, "drop"))?,
        })
    }
}

impl From<Action> for Numbers {
    #[inline(always)]
    fn from(Action { from, to, promotion, drop }: Action) -> Self {
        let number = |role: Option<Role>| role.map_or(0, piece_type);
        Self { from: from as i16, to: to as i16, promotion: number(promotion), drop: number(drop) }
    }
}

argument!(
    /// A move of either module.
    AnyMove(Action) = |object| Numbers::of(&object)?.action()
);

impl<'py> IntoPyObject<'py> for Action {
    type Target = Move;
    type Output = Bound<'py, Move>;
    type Error = PyErr;

    #[inline(always)]
    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        static POOL: Pool<Move, 1024> = Pool::new();
        POOL.object(py, self.into())
    }
}

/// A move from one square to another, perhaps with a promotion.
#[pyclass(frozen, subclass, module = "schlagwerk")]
pub(crate) struct Move(Gil<Cell<Numbers>>);

impl Holder for Move {
    type Value = Numbers;

    fn holding(value: Numbers) -> Self {
        Self(Gil::new(Cell::new(value)))
    }

    fn cell(&self) -> &Gil<Cell<Numbers>> {
        &self.0
    }
}

fn instance<'py>(class: &Bound<'py, PyType>, action: Action) -> PyResult<Bound<'py, PyAny>> {
    if class.is(class.py().get_type::<Move>()) {
        return Ok(action.into_pyobject(class.py())?.into_any());
    }
    match Numbers::from(action).parts() {
        (from, to, promotion, None) => class.call1((from, to, promotion)),
        parts => class.call1(parts),
    }
}

/// In the top four bits of a packed move, beside a piece type.
const PACKED_DROP: u16 = 8;

#[pymethods]
impl Move {
    #[new]
    #[pyo3(signature = (*_args, **_keywords), text_signature = "(from_square, to_square, promotion=None, drop=None)")]
    fn new(_args: &Bound<'_, PyTuple>, _keywords: Option<&Bound<'_, PyAny>>) -> Self {
        Self::holding(Numbers::default())
    }

    #[pyo3(signature = (from_square, to_square, promotion = None, drop = None))]
    fn __init__(
        &self,
        py: Python<'_>,
        from_square: i16,
        to_square: i16,
        promotion: Option<u8>,
        drop: Option<u8>,
    ) {
        let (promotion, drop) = (promotion.unwrap_or(0), drop.unwrap_or(0));
        self.store(py, Numbers { from: from_square, to: to_square, promotion, drop });
    }

    /// Reads a move in UCI notation.
    #[classmethod]
    fn from_uci<'py>(class: &Bound<'py, PyType>, uci: &str) -> PyResult<Bound<'py, PyAny>> {
        instance(class, parse_uci(uci)?)
    }

    /// The move that passes the turn. It is false.
    #[classmethod]
    fn null<'py>(class: &Bound<'py, PyType>) -> PyResult<Bound<'py, PyAny>> {
        instance(class, Action::NULL)
    }

    /// Reads the two bytes of `pack`.
    #[classmethod]
    fn from_packed<'py>(class: &Bound<'py, PyType>, packed: Vec<u8>) -> PyResult<Bound<'py, PyAny>> {
        let bits =
            u16::from_le_bytes(packed.try_into().map_err(|_| value_error("a packed move has two bytes"))?);
        let (from, to) = ((bits & 63) as i16, (bits >> 6 & 63) as i16);
        let role = Some((bits >> 12 & 7) as u8).filter(|&role| role <= 6).unwrap_or(0);
        let numbers = match (bits >> 12 & PACKED_DROP, role) {
            (0, _) => Numbers { from, to, promotion: role, drop: 0 },
            (_, 0) => Numbers::default(),
            _ => Numbers { from: to, to, promotion: 0, drop: role },
        };
        instance(class, numbers.action()?)
    }

    /// The move in two bytes.
    fn pack<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let action = self.value(py).action()?;
        let Numbers { from, to, promotion, drop } = action.into();
        let kind = if drop != 0 || action == Action::NULL {
            PACKED_DROP | u16::from(drop)
        } else {
            promotion.into()
        };
        Ok(PyBytes::new(py, &(kind << 12 | (to << 6 | from) as u16).to_le_bytes()))
    }

    #[getter(from_square)]
    fn origin(&self, py: Python<'_>) -> i16 {
        self.value(py).from
    }

    #[setter(from_square)]
    fn set_origin(&self, py: Python<'_>, from: i16) {
        self.store(py, Numbers { from, ..self.value(py) });
    }

    #[getter(to_square)]
    fn target(&self, py: Python<'_>) -> i16 {
        self.value(py).to
    }

    #[setter(to_square)]
    fn set_target(&self, py: Python<'_>, to: i16) {
        self.store(py, Numbers { to, ..self.value(py) });
    }

    #[getter]
    fn promotion(&self, py: Python<'_>) -> Option<u8> {
        self.value(py).parts().2
    }

    #[setter]
    fn set_promotion(&self, py: Python<'_>, promotion: Option<u8>) {
        self.store(py, Numbers { promotion: promotion.unwrap_or(0), ..self.value(py) });
    }

    #[getter(drop)]
    fn dropped(&self, py: Python<'_>) -> Option<u8> {
        self.value(py).parts().3
    }

    #[setter(drop)]
    fn set_dropped(&self, py: Python<'_>, drop: Option<u8>) {
        self.store(py, Numbers { drop: drop.unwrap_or(0), ..self.value(py) });
    }

    /// The move in UCI notation.
    fn uci(&self, py: Python<'_>) -> PyResult<String> {
        Ok(self.value(py).action()?.to_string())
    }

    /// The move as XBoard writes it.
    fn xboard(&self, py: Python<'_>) -> PyResult<String> {
        if self.__bool__(py) { self.uci(py) } else { Ok("@@@@".into()) }
    }

    fn __str__(&self, py: Python<'_>) -> PyResult<String> {
        self.uci(py)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("Move.from_uci('{}')", self.uci(py)?))
    }

    fn __bool__(&self, py: Python<'_>) -> bool {
        self.value(py) != Numbers::default()
    }

    fn __eq__(&self, other: &Bound<'_, PyAny>) -> Py<PyAny> {
        let py = other.py();
        let numbers = if other.is_none() { None } else { Numbers::of(other).ok() };
        comparison(py, numbers.map(|numbers| numbers == self.value(py)))
    }

    /// That of python-chess's equal move, which hashes a tuple.
    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        static PLAIN: Gil<[Cell<isize>; 4096]> = Gil::new([const { Cell::new(0) }; 4096]);
        let numbers = self.value(py);
        let hash = || numbers.parts().into_pyobject(py)?.hash();
        let Numbers { from: from @ 0..64, to: to @ 0..64, promotion: 0, drop: 0 } = numbers else {
            return hash();
        };
        let known = &PLAIN.get(py)[(from << 6 | to) as usize];
        if known.get() == 0 {
            known.set(hash()?);
        }
        Ok(known.get())
    }
}

pub(crate) fn parse_uci(uci: &str) -> PyResult<Action> {
    Action::parse(uci).ok_or_else(|| move_error(&MoveError::Malformed(uci.into()), "uci", uci, ""))
}
